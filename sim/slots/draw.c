// What each of the three games shows on the cabinet.
#include <stdio.h>

#include "sim/slots/cabinet.h"
#include "sim/slots/double_dare.h"
#include "sim/slots/observe.h"
#include "sim/slots/slots.h"
#include "sim/slots/take_it.h"

enum { LINE_SIZE = 80, ALL_WINDOWS = 7, OUTER_WINDOWS = 5, ANY = PF_ANY_SYMBOL };

static void set_pays(pf_cabinet_entry *entry, int32_t points) {
    snprintf(entry->pays, sizeof entry->pays, "%+d", points);
}

static void draw_readout(pf_bitmap *screen, int index, const char *label, int64_t value,
                         pf_paint colour, bool lit) {
    pf_cabinet_number(screen, pf_cabinet_readout(screen, index, label, colour, lit), value,
                      lit ? PF_PAINT_WHITE : colour);
}

// A bit for each window whose symbol another has too.
static unsigned matching_windows(const uint8_t reels[PF_REELS]) {
    return (reels[0] == reels[1] ? 3 : 0) | (reels[0] == reels[2] ? 5 : 0) |
           (reels[1] == reels[2] ? 6 : 0);
}

static unsigned bar_windows(const uint8_t reels[PF_REELS]) {
    return (reels[0] == PF_BAR) | (reels[1] == PF_BAR) << 1 | (reels[2] == PF_BAR) << 2;
}

static void draw_pay_table(pf_bitmap *screen, const pf_slots_view *view, pf_slots_line paid) {
    pf_cabinet_entry entries[PF_LINES] = {
        {{PF_SLASH, PF_SLASH, PF_SLASH}},
        {{PF_CHECKER, PF_CHECKER, PF_CHECKER}},
        {{PF_CIRCLE, PF_CIRCLE, PF_CIRCLE}},
        {{PF_BAR, PF_BAR, PF_BAR}},
        {{PF_BAR, PF_BAR, ANY}},
        {{PF_BAR, ANY, ANY}},
    };
    for (int i = 0; i < PF_LINES; i++) {
        pf_slots_line line = pf_slots_line_of(entries[i].symbols);
        set_pays(&entries[i], pf_slots_net(&view->rules, line));
        entries[i].lit = line == paid;
    }
    char footnote[LINE_SIZE];
    snprintf(footnote, sizeof footnote, "ANYTHING ELSE COSTS %d", view->rules.stake);
    pf_cabinet_table(screen, entries, PF_LINES, footnote);
}

static void draw_slots_news(pf_bitmap *screen, const pf_slots_view *view, pf_slots_line line) {
    static const char *const endings[] = {
        [PF_SLOTS_BUST] = "BUST! THE POT IS GONE",
        [PF_SLOTS_BANK_BROKEN] = "YOU BROKE THE BANK!",
        [PF_SLOTS_STOPPED] = "YOU LEFT WITH THE POT",
        [PF_SLOTS_PULLS_DONE] = "THAT WAS THE LAST PULL",
    };
    char text[LINE_SIZE];
    int32_t pays = view->rules.pays[line];
    if (view->status != PF_SLOTS_PLAYING) {
        pf_cabinet_news(screen, view->status == PF_SLOTS_BUST ? PF_PAINT_RED : PF_PAINT_GOLD,
                        endings[view->status]);
    } else if (pays) {
        snprintf(text, sizeof text, "%sYOU WIN %d",
                 line == PF_LINE_THREE_SLASHES ? "JACKPOT! " : "", pays);
        pf_cabinet_news(screen, PF_PAINT_LIME, text);
    } else {
        pf_cabinet_news(screen, PF_PAINT_WHITE,
                        view->pulls ? "NO WIN. PULL AGAIN" : "PULL TO PLAY");
    }
}

// All that is the same whether the reels stand or turn. `line` is the one that has just paid.
static pf_bitmap *open_slots(pf_canvas *canvas, const pf_slots_view *view, pf_slots_line line) {
    int32_t pays = view->rules.pays[line];
    pf_bitmap *screen = pf_cabinet_open(canvas, PF_CABINET_SLOTS);
    pf_cabinet_meter(screen, 0, view->pot, (int64_t)view->rules.bank + 1, PF_PAINT_GOLD);
    draw_readout(screen, 0, "POT", view->pot, PF_PAINT_GOLD, true);
    draw_readout(screen, 1, "PAID", pays, pays ? PF_PAINT_LIME : PF_PAINT_GREY, false);
    draw_readout(screen, 2, "PULLS", view->pulls, PF_PAINT_GREY, false);
    draw_pay_table(screen, view, line);
    return screen;
}

void pf_slots_draw(const void *seen, pf_canvas *canvas) {
    const pf_slots_view *view = seen;
    pf_slots_line line = view->pulls ? pf_slots_line_of(view->reels) : PF_LINE_NONE;
    unsigned windows = line == PF_LINE_BAR ? 1 : line == PF_LINE_TWO_BARS ? 3 : ALL_WINDOWS;
    pf_bitmap *screen = open_slots(canvas, view, line);
    pf_cabinet_reels(screen, view->reels, view->rules.pays[line] ? windows : 0, PF_PAINT_LIME);
    draw_slots_news(screen, view, line);
}

void pf_slots_draw_pose(const void *shown, pf_canvas *canvas) {
    const pf_reels_pose *pose = shown;
    pf_bitmap *screen = open_slots(canvas, &pose->slots, PF_LINE_NONE);
    pf_cabinet_roll(screen, &pose->roll);
    pf_cabinet_news(screen, PF_PAINT_WHITE, "GOOD LUCK");
}

// Both pots, with a light on the seat whose turn it is, or on the winner.
static void draw_pots(pf_bitmap *screen, const pf_race *race) {
    int lit = race->over ? pf_race_leader(race) : pf_race_seat(race);
    for (int seat = 0; seat < 2; seat++) {
        pf_paint colour = PF_PAINT_FIRST_SEAT + seat;
        pf_cabinet_meter(screen, seat, race->pots[seat], race->goal, colour);
        draw_readout(screen, 2 * seat, seat ? "PLAYER 2" : "PLAYER 1", race->pots[seat], colour,
                     seat == lit);
    }
}

static void draw_deed(pf_bitmap *screen, int seat, const char *did) {
    char text[2 * LINE_SIZE];
    snprintf(text, sizeof text, "PLAYER %d %s", seat + 1, did);
    pf_cabinet_news(screen, PF_PAINT_FIRST_SEAT + seat, text);
}

// Who has won, or else what the last mover did.
static void draw_race_news(pf_bitmap *screen, const pf_race *race, const char *did) {
    int seat = race->over ? pf_race_leader(race) : pf_race_last_seat(race);
    if (race->over)
        did = "WINS THE GAME!";
    else if (!race->turns && !race->pulled)
        did = "PULLS FIRST";
    draw_deed(screen, seat, did);
}

static void draw_dare_table(pf_bitmap *screen, const pf_dare_view *view, pf_dare_event event) {
    pf_cabinet_entry entries[] = {
        {{PF_CIRCLE, PF_CIRCLE, PF_CIRCLE},
         .note = "ANY TRIPLE, NO BAR",
         .lit = event == PF_DARE_TRIPLE},
        {{PF_SLASH, PF_CHECKER, PF_SLASH},
         .note = "ANY PAIR, NO BAR",
         .lit = event == PF_DARE_PAIR},
        {{ANY, PF_BAR, ANY},
         .note = "ONE BAR ENDS THE TURN",
         .pays = "POINTS KEPT",
         .lit = event == PF_DARE_ONE_BAR},
        {{PF_BAR, ANY, PF_BAR},
         .note = "TWO OR THREE END IT TOO",
         .pays = "POINTS LOST",
         .lit = event == PF_DARE_TWO_BARS},
    };
    set_pays(&entries[0], view->rules.pay_triple);
    set_pays(&entries[1], view->rules.pay_pair);
    pf_cabinet_table(screen, entries, PF_COUNT(entries),
                     "PULL FOR MORE POINTS, OR TAKE THEM INTO YOUR POT");
}

static pf_bitmap *open_dare(pf_canvas *canvas, const pf_dare_view *view, pf_dare_event event) {
    pf_bitmap *screen = pf_cabinet_open(canvas, PF_CABINET_DOUBLE_DARE);
    int seat = pf_race_seat(&view->race); // the points at risk stand on top of its pot
    pf_cabinet_meter(screen, seat, view->race.pots[seat] + view->points, view->race.goal,
                     PF_PAINT_WHITE);
    draw_pots(screen, &view->race);
    draw_readout(screen, 1, "THIS TURN", view->points, view->points ? PF_PAINT_LIME : PF_PAINT_GREY,
                 false);
    draw_dare_table(screen, view, event);
    return screen;
}

void pf_double_dare_draw(const void *seen, pf_canvas *canvas) {
    static const char *const deeds[] = {
        [PF_DARE_MIXED] = "ADDS",    [PF_DARE_PAIR] = "ADDS",      [PF_DARE_TRIPLE] = "ADDS",
        [PF_DARE_ONE_BAR] = "KEEPS", [PF_DARE_TWO_BARS] = "LOSES", [PF_DARE_TAKEN] = "TAKES",
        [PF_DARE_START] = "",
    };
    const pf_dare_view *view = seen;
    bool barred = view->event == PF_DARE_ONE_BAR || view->event == PF_DARE_TWO_BARS;
    pf_bitmap *screen = open_dare(canvas, view, view->event);
    if (barred)
        pf_cabinet_reels(screen, view->reels, bar_windows(view->reels),
                         view->event == PF_DARE_ONE_BAR ? PF_PAINT_GOLD : PF_PAINT_RED);
    else
        pf_cabinet_reels(screen, view->reels, view->race.pulled ? matching_windows(view->reels) : 0,
                         PF_PAINT_LIME);
    char did[LINE_SIZE];
    snprintf(did, sizeof did, "%s %d%s", deeds[view->event], view->moved,
             view->race.pulled ? ". PULL OR TAKE?" : "");
    draw_race_news(screen, &view->race, did);
}

void pf_double_dare_draw_pose(const void *shown, pf_canvas *canvas) {
    const pf_reels_pose *pose = shown;
    pf_bitmap *screen = open_dare(canvas, &pose->dare, PF_DARE_START);
    pf_cabinet_roll(screen, &pose->roll);
    draw_deed(screen, pf_race_seat(&pose->dare.race), "PULLS");
}

static void draw_take_table(pf_bitmap *screen, const pf_take_view *view, bool settled) {
    unsigned matching = matching_windows(view->reels);
    bool shown = settled && view->uncovered, barred = view->reels[PF_MIDDLE] == PF_BAR;
    pf_cabinet_entry entries[] = {
        {{PF_SLASH, PF_COVERED, PF_SLASH},
         .note = "TAKE: OUTER PAIR",
         .lit = settled && !view->uncovered && view->reels[0] == view->reels[2]},
        {{ANY, PF_BAR, ANY},
         .note = "UNCOVER: MIDDLE BAR",
         .pays = "NOTHING",
         .lit = shown && barred},
        {{PF_CIRCLE, PF_CIRCLE, PF_CIRCLE},
         .note = "UNCOVER: TRIPLE",
         .lit = shown && !barred && matching == ALL_WINDOWS},
        {{PF_CHECKER, PF_CHECKER, ANY},
         .note = "UNCOVER: ANY PAIR",
         .lit = shown && !barred && matching && matching != ALL_WINDOWS},
    };
    set_pays(&entries[0], view->rules.pay_pair);
    set_pays(&entries[2], view->rules.pay_triple);
    set_pays(&entries[3], view->rules.pay_pair);
    pf_cabinet_table(screen, entries, PF_COUNT(entries),
                     "A PULL COSTS 1. THE FIRST SPINS, AND A SECOND UNCOVERS THE MIDDLE");
}

// `spun_from` is NULL before the first spin.
static pf_bitmap *open_take(pf_canvas *canvas, const pf_take_view *view, const uint8_t *spun_from,
                            bool settled) {
    pf_bitmap *screen = pf_cabinet_open(canvas, PF_CABINET_TAKE_IT);
    draw_pots(screen, &view->race);
    pf_box box = pf_cabinet_readout(screen, 1, "SPUN FROM", PF_PAINT_GREY, false);
    if (spun_from)
        pf_symbol_draw_tiles(screen, spun_from,
                             box.x + (box.width - PF_REELS * (PF_TILE_WIDTH + 1)) / 2, box.y);
    draw_take_table(screen, view, settled);
    return screen;
}

void pf_take_it_draw(const void *seen, pf_canvas *canvas) {
    const pf_take_view *view = seen;
    bool settled = view->race.turns && !view->race.pulled;
    unsigned winning = view->uncovered ? matching_windows(view->reels) : OUTER_WINDOWS;
    pf_bitmap *screen = open_take(
        canvas, view, view->race.turns || view->race.pulled ? view->before : NULL, settled);
    pf_cabinet_reels(screen, view->reels, settled && view->won ? winning : 0, PF_PAINT_LIME);
    char did[LINE_SIZE];
    if (settled)
        snprintf(did, sizeof did, "%s AND WINS %d", view->uncovered ? "UNCOVERS" : "TAKES",
                 view->won);
    else
        snprintf(did, sizeof did, "MAY TAKE %d OR UNCOVER",
                 pf_take_pay(&view->rules, view->reels, PF_RACE_TAKE));
    draw_race_news(screen, &view->race, did);
}

void pf_take_it_draw_pose(const void *shown, pf_canvas *canvas) {
    const pf_reels_pose *pose = shown;
    const pf_take_view *view = &pose->take;
    pf_bitmap *screen =
        open_take(canvas, view, view->race.pulled ? view->before : view->reels, false);
    pf_cabinet_roll(screen, &pose->roll);
    if (view->race.pulled)
        pf_cabinet_news(screen, PF_PAINT_WHITE, "THE COVER OPENS");
    else
        draw_deed(screen, pf_race_seat(&view->race), "PULLS");
}
