// Draws a duel: the droids and the clock on a panel, and below it the wires and the column.
#include "sim/transfer/draw.h"

#include "sim/transfer/art.h"
#include "sim/transfer/duel.h"
#include "sim/transfer/observe.h"

// Places across the left half. The right half is its mirror image.
enum { RAIL_WIDTH = 5, CURSOR_X = 7, WIRE_X = 20, OUTER_X = 60, INNER_X = 102, COLUMN_X = 140 };
enum { MIDDLE = PF_SCREEN_WIDTH / 2, DROID_X = 4, LABEL_X = 42 };
enum {
    PARK_Y = PF_PANEL_HEIGHT + 6,
    BOARD_TOP = PARK_Y + 3,
    BOARD_HEIGHT = PF_STRIP_TOP - BOARD_TOP - 3
};
enum {
    WIRE_HEIGHT = 4,
    PULSE_LENGTH = 12,
    PULSE_PIXELS_A_STEP = 3,
    CAP_GAP = 12,
    SHOTS_A_LINE = 15
};

// One half of the screen.
typedef struct {
    pf_bitmap *screen;
    const pf_duel *duel;
    int side;
} half;

static int pitch(int wires) {
    return (int)pf_min(BOARD_HEIGHT / pf_max(wires, 1), 24);
}

// The middle of a row.
static int row_y(int wires, int row) {
    return BOARD_TOP + (BOARD_HEIGHT - wires * pitch(wires)) / 2 + row * pitch(wires) +
           pitch(wires) / 2;
}

static int mirrored(const half *at, int x, int width) {
    return at->side == PF_SIDE_LEFT ? x : PF_SCREEN_WIDTH - x - width;
}

// Draws art from x across, with y at its middle.
static void put(const half *at, const pf_art *art, int x, int y, int tint) {
    pf_art_tinted(at->screen, art, mirrored(at, x, pf_art_width(art)), y - pf_art_height(art) / 2,
                  at->side == PF_SIDE_LEFT ? 0 : PF_FLIP_X, tint);
}

static void draw_stretch(const half *at, int from, int to, int y, bool live, int colour) {
    int x = mirrored(at, from, to - from), top = y - WIRE_HEIGHT / 2 + 1;
    if (!live) {
        pf_draw_rect(at->screen, x, top, to - from, WIRE_HEIGHT - 1, PF_INK_BLACK);
        return;
    }
    int lag = (from + at->duel->steps_left * PULSE_PIXELS_A_STEP) % PULSE_LENGTH;
    pf_bitmap_clip(at->screen, x, top, to - from, WIRE_HEIGHT);
    put(at, &pf_art_live_wire, from - lag, y + 1, colour);
    pf_bitmap_unclip(at->screen);
}

// The upright wire between a row and the next one down.
static void draw_arm(const half *at, int x, int row, bool live) {
    int wires = at->duel->rules.wires;
    pf_draw_rect(at->screen, mirrored(at, x, 3), row_y(wires, row) - 1, 3, pitch(wires) + 3,
                 live ? pf_side_ink(at->side, PF_SHADE_PLAIN) : PF_INK_BLACK);
}

// Where a row's wire ends at a slot, or starts again from it, counted from the slot's left edge.
static int wire_end(pf_slot slot) {
    static const int16_t ends[PF_SLOT_KINDS] = {
        [PF_SLOT_DEAD_END] = 1,
        [PF_SLOT_GENERATOR] = 6,
        [PF_SLOT_CHANGER] = 6,
        [PF_SLOT_SPLITTER] = 6,
        [PF_SLOT_JOINER] = -CAP_GAP,
        [PF_SLOT_WIRE] = 6,
        [PF_SLOT_SPLITTER_TOP] = -CAP_GAP,
        [PF_SLOT_SPLITTER_BOTTOM] = -CAP_GAP,
        [PF_SLOT_JOINER_TOP] = 6,
        [PF_SLOT_JOINER_BOTTOM] = 6,
    };
    return ends[slot];
}

static const int slot_x[PF_STAGES] = {OUTER_X, INNER_X};

// Whether any wire runs at a point of a row.
static bool wired(const pf_side *side, int point, int row) {
    return point == PF_POINT_OUTER || pf_slot_inputs(side->slots[point - 1][row], row);
}

static void draw_wire(const half *at, int row) {
    const pf_side *side = &at->duel->sides[at->side];
    int y = row_y(at->duel->rules.wires, row);
    for (int point = 0; point < PF_POINTS; point++) {
        if (!wired(side, point, row))
            continue;
        bool last = point == PF_POINT_INNER,
             changed = last && pf_rows_have(side->circuit.changed, row);
        int from = point == PF_POINT_OUTER ? WIRE_X : slot_x[point - 1] + wire_end(PF_SLOT_WIRE);
        int to = last ? COLUMN_X - 2 : slot_x[point] + wire_end(side->slots[point][row]);
        draw_stretch(at, from, to, y, side->points[point][row], at->side ^ changed);
    }
}

static void draw_element(const half *at, int stage, int row) {
    const pf_side *side = &at->duel->sides[at->side];
    const uint8_t *in = side->points[stage];
    pf_slot slot = side->slots[stage][row];
    int x = slot_x[stage], y = row_y(at->duel->rules.wires, row);
    if (wire_end(slot) < 0 && wired(side, stage, row))
        put(at, &pf_art_dead_end, x + wire_end(slot), y, at->side);
    if (slot == PF_SLOT_DEAD_END) {
        put(at, &pf_art_dead_end, x, y, at->side);
    } else if (slot == PF_SLOT_GENERATOR) {
        put(at, &pf_art_generator, x, y, side->points[stage + 1][row] ? at->side : PF_TINT_NEUTRAL);
    } else if (slot == PF_SLOT_CHANGER) {
        put(at, &pf_art_changer, x, y, at->side);
    } else if (slot == PF_SLOT_SPLITTER) {
        draw_arm(at, x + 6, row - 1, in[row]);
        draw_arm(at, x + 6, row, in[row]);
        put(at, &pf_art_splitter, x - 2, y, at->side);
    } else if (slot == PF_SLOT_JOINER) {
        draw_arm(at, x + 3, row - 1, in[row - 1]);
        draw_arm(at, x + 3, row, in[row + 1]);
        put(at, &pf_art_joiner, x, y, at->side);
    }
}

// A cell that two colours feed flashes from step to step.
static void draw_cell(pf_bitmap *screen, const pf_duel *duel, int row) {
    const pf_side *left = &duel->sides[PF_SIDE_LEFT], *right = &duel->sides[PF_SIDE_RIGHT];
    bool contested = left->points[PF_POINT_INNER][row] && right->points[PF_POINT_INNER][row] &&
                     !pf_rows_have(left->circuit.changed ^ right->circuit.changed, row);
    int colour = duel->cells[row] ^ (contested && duel->steps_left % 2);
    int height = pitch(duel->rules.wires) - 1, width = 2 * (MIDDLE - COLUMN_X);
    int y = row_y(duel->rules.wires, row) - height / 2;
    pf_draw_rect(screen, COLUMN_X, y, width, height, pf_side_ink(colour, PF_SHADE_PLAIN));
    if (contested)
        pf_draw_bevel(screen, COLUMN_X, y, width, height, PF_INK_WHITE, PF_INK_WHITE);
    else
        pf_draw_bevel(screen, COLUMN_X, y, width, height, pf_side_ink(colour, PF_SHADE_LIGHT),
                      pf_side_ink(colour, PF_SHADE_DARK));
}

// The droid over a side, its shots, its count of cells and its cursor.
static void draw_seat(const half *at) {
    const pf_duel *duel = at->duel;
    int seat = at->side ^ duel->player_side;
    int tint = duel->phase == PF_PHASE_CHOICE ? PF_TINT_NEUTRAL : at->side;
    char room[PF_NAME_SIZE];
    pf_art_tinted(at->screen, pf_art_droid(duel->droids[seat]),
                  mirrored(at, DROID_X, 2 * PF_DROID_SIZE), 9, PF_SCALE(2), tint);

    pf_text_style label = {.colour = PF_INK_PALE,
                           .align = at->side == PF_SIDE_LEFT ? PF_LEFT : PF_RIGHT};
    pf_draw_text(at->screen, mirrored(at, LABEL_X, 0), 4, &label,
                 seat == PF_PLAYER ? "PLAYER" : "ROBOT");
    label.colour = PF_INK_WHITE;
    label.scale = 2;
    pf_draw_text(at->screen, mirrored(at, LABEL_X, 0), 14, &label,
                 pf_droid_name(duel->droids[seat], room));
    for (int shot = 0; shot < duel->full_shots[seat]; shot++)
        pf_art_tinted(at->screen, &pf_art_shot, mirrored(at, LABEL_X + shot % SHOTS_A_LINE * 4, 3),
                      33 + shot / SHOTS_A_LINE * 8,
                      shot < duel->shots[seat] ? 0 : PF_INK(PF_INK_DARK), tint);

    label = (pf_text_style){.colour = pf_side_ink(at->side, PF_SHADE_PLAIN), .align = PF_CENTRE};
    pf_draw_textf(at->screen, mirrored(at, 124, 0), 19, &label, "%d",
                  pf_rows_count(pf_duel_cells(duel, at->side)));
    if (duel->phase == PF_PHASE_PLAY && duel->shots[seat])
        put(at, &pf_art_cursor, CURSOR_X,
            duel->cursors[seat] == PF_PARKED ? PARK_Y
                                             : row_y(duel->rules.wires, duel->cursors[seat]),
            at->side);
}

static void draw_clock(pf_bitmap *screen, const pf_duel *duel) {
    static const char *const verdicts[] = {
        [PF_PLAYER] = "COMPLETE", [PF_ROBOT] = "REJECTED", [PF_NOBODY] = "DEADLOCK"};
    bool hurry = duel->phase == PF_PHASE_PLAY && duel->steps_left <= PF_DUEL_HURRY_STEPS;
    pf_text_style style = {
        .colour = hurry ? PF_INK_RED : PF_INK_WHITE, .align = PF_CENTRE, .scale = 2};
    pf_draw_textf(screen, MIDDLE, 15, &style, "%02d", duel->steps_left);

    style = (pf_text_style){.colour = PF_INK_CYAN, .align = PF_CENTRE};
    if (duel->phase == PF_PHASE_OVER)
        pf_draw_text(screen, MIDDLE, 38, &style, verdicts[duel->winner]);
    else
        pf_draw_text(screen, MIDDLE, 38, &style,
                     duel->phase == PF_PHASE_CHOICE ? "<WHICH SIDE?>" : "TRANSFER");
}

static void paint_legend(pf_bitmap *bitmap) {
    static const struct {
        const pf_art *art;
        const char *name;
        int x, text_x;
    } entries[] = {
        {&pf_art_dead_end, "DEAD END", 10, 19}, {&pf_art_generator, "GENERATOR", 63, 79},
        {&pf_art_changer, "CHANGER", 131, 147}, {&pf_art_splitter, "SPLITTER", 191, 207},
        {&pf_art_joiner, "JOINER", 257, 273},
    };
    for (size_t i = 0; i < PF_COUNT(entries); i++) {
        const pf_art *art = entries[i].art;
        pf_art_tinted(bitmap, art, entries[i].x, PF_STRIP_TOP + 8 - pf_art_height(art) / 2, 0,
                      art == &pf_art_generator ? PF_TINT_NEUTRAL : PF_SIDE_LEFT);
        pf_draw_text(bitmap, entries[i].text_x, PF_STRIP_TOP + 6,
                     &(pf_text_style){.colour = PF_INK_PALE, .small = true}, entries[i].name);
    }
}

// All that depends only on the number of wires.
static void paint_backdrop(pf_bitmap *bitmap, uint64_t key) {
    int wires = (int)key, top = row_y(wires, 0) - (pitch(wires) - 1) / 2 - 2,
        height = wires * pitch(wires) + 3;
    pf_art_frame(bitmap);
    paint_legend(bitmap);
    pf_draw_rect(bitmap, COLUMN_X - 2, top, 2 * (MIDDLE - COLUMN_X + 2), height, PF_INK_BLACK);
    pf_text_style caption = {.colour = PF_INK_STEEL, .align = PF_CENTRE, .small = true};
    pf_draw_text(bitmap, MIDDLE, 6, &caption, "TIME");
    for (int side = PF_SIDE_LEFT; side <= PF_SIDE_RIGHT; side++) {
        half at = {bitmap, NULL, side};
        int x = mirrored(&at, 0, RAIL_WIDTH), tall = PF_STRIP_TOP - PF_PANEL_HEIGHT;
        pf_draw_text(bitmap, mirrored(&at, 124, 0), 10, &caption, "CELLS");
        pf_draw_rect(bitmap, x, PF_PANEL_HEIGHT, RAIL_WIDTH, tall,
                     pf_side_ink(side, PF_SHADE_PLAIN));
        pf_draw_bevel(bitmap, x, PF_PANEL_HEIGHT, RAIL_WIDTH, tall,
                      pf_side_ink(side, PF_SHADE_LIGHT), pf_side_ink(side, PF_SHADE_DARK));
        for (int row = 0; row < wires; row++)
            pf_draw_rect(bitmap, mirrored(&at, WIRE_X - 2, 2), row_y(wires, row) - 2, 2, 5,
                         PF_INK_PALE);
    }
}

void pf_duel_draw(const void *view, pf_canvas *canvas) {
    const pf_duel *duel = view;
    int wires = duel->rules.wires;
    pf_art_palette(canvas);
    pf_bitmap *screen = pf_screen_open_copy(pf_bitmap_cached(canvas, paint_backdrop,
                                                             (uint64_t)wires, PF_SCREEN_WIDTH,
                                                             PF_SCREEN_HEIGHT, PF_TRANSFER_PLANES));
    for (half at = {screen, duel, PF_SIDE_LEFT}; at.side <= PF_SIDE_RIGHT; at.side++) {
        for (int row = 0; row < wires; row++)
            draw_wire(&at, row);
        for (int row = 0; row < wires; row++) {
            draw_element(&at, PF_STAGE_OUTER, row);
            draw_element(&at, PF_STAGE_INNER, row);
        }
        draw_seat(&at);
    }
    for (int row = 0; row < wires; row++)
        draw_cell(screen, duel, row);
    draw_clock(screen, duel);
}
