// The control panel: both players' scores and lives, a chart of the dreadnought, and a message.
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

#include "sim/uridium/draw/stage.h"
#include "sim/uridium/hull.h"
#include "sim/uridium/players.h"
#include "sim/uridium/reactor.h"
#include "sim/uridium/waves.h"

enum { BLACK = 1, DARK, STEEL, LIGHT, WHITE, GOLD, RED };

enum {
    BOX_WIDTH = 80, // a player's box
    BOX_MARGIN = 6,
    CHART_LEFT = 96,
    CHART_WIDTH = 128,
    CHART_TOP = 7,
    CHART_HEIGHT = 16,
    MESSAGE_TOP = 31,
    MESSAGE_SIZE = 24,
    SCORE_WRAP = 100000000, // the digits that fit
};

static const uint16_t COLOURS[] = {0x000, 0x223, 0x557, 0x99B, 0xEEF, 0xFB2, 0xE31};

static const pf_art LIFE = PF_ART("#=5 +=4 r=7", "r#+..", ".##+.", "+####", ".++3.", "r+3..");

static int box_left(int seat) {
    return seat ? PF_SCREEN_WIDTH - BOX_MARGIN - BOX_WIDTH : BOX_MARGIN;
}

static void paint_recess(pf_bitmap *panel, int x, int y, int width, int height) {
    pf_draw_bevel(panel, x - 2, y - 2, width + 4, height + 4, DARK, WHITE);
    pf_draw_bevel(panel, x - 1, y - 1, width + 2, height + 2, BLACK, LIGHT);
    pf_draw_rect(panel, x, y, width, height, BLACK);
}

// The key has a bit for each seat whose label is lit.
static void paint_panel(pf_bitmap *panel, uint64_t lit) {
    static const uint8_t SHEEN[] = {DARK, STEEL, STEEL, LIGHT};
    for (int y = 0; y < panel->height - 2; y++)
        for (int x = 0; x < panel->width; x++)
            pf_draw_pixel(panel, x, y, pf_uridium_dither(SHEEN, sizeof SHEEN, 250 - y * 5, x, y));
    pf_draw_bevel(panel, 0, 0, panel->width, panel->height - 2, WHITE, DARK);
    paint_recess(panel, CHART_LEFT - 2, CHART_TOP - 2, CHART_WIDTH + 4, CHART_HEIGHT + 4);
    paint_recess(panel, CHART_LEFT - 2, MESSAGE_TOP - 1, CHART_WIDTH + 4, 11);
    for (int x = 0; x <= CHART_WIDTH; x += 8)
        pf_draw_rect(panel, CHART_LEFT + x - (x > 0), CHART_TOP + CHART_HEIGHT / 2, 1, 1, DARK);
    for (int seat = 0; seat < UR_SEATS; seat++) {
        paint_recess(panel, box_left(seat), 5, BOX_WIDTH, 36);
        pf_draw_rect(panel, box_left(seat) + 2, 17, BOX_WIDTH - 4, 1, DARK);
        pf_text_style label = {.colour = DARK};
        if (lit >> seat & 1)
            label =
                (pf_text_style){.colour = GOLD, .ramp = {WHITE, WHITE, GOLD, GOLD, GOLD, RED, RED}};
        pf_draw_textf(panel, box_left(seat) + 3, 8, &label, "%dUP", seat + 1);
    }
}

static void draw_player(pf_bitmap *panel, const ur_view *view, int seat) {
    static const pf_text_style DIGITS = {
        .colour = LIGHT, .ramp = {WHITE, WHITE, WHITE, LIGHT, WHITE}, .align = PF_RIGHT};
    static const char *const WEAPONS[] = {"", "HOMING", "LASER"};
    const ur_player *player = &view->players[seat];
    int left = box_left(seat);
    pf_draw_textf(panel, left + BOX_WIDTH - 3, 21, &DIGITS, "%06" PRId64,
                  player->score % SCORE_WRAP);
    for (int life = 0; life < player->lives; life++)
        pf_draw_art(panel, &LIFE, left + BOX_WIDTH - 7 - life * 5 - pf_min(life, 4), 9, 0);
    if (view->inside && player->alive) {
        for (int plate = 0; plate < player->armour; plate++)
            pf_draw_rect(panel, left + 3 + plate * 19, 33, 17, 4, player->armour > 1 ? GOLD : RED);
        return;
    }
    pf_draw_text(panel, left + 3, 33, &(pf_text_style){.colour = GOLD, .small = true},
                 WEAPONS[player->weapon]);
    if (player->doubler_ticks)
        pf_draw_text(panel, left + BOX_WIDTH - 3, 33,
                     &(pf_text_style){.colour = RED, .small = true, .align = PF_RIGHT}, "SCORE X2");
}

static int chart_x(const ur_hull *hull, int x) {
    return CHART_LEFT + pf_clamp(x * CHART_WIDTH / (hull->columns * UR_TILE), 0, CHART_WIDTH - 1);
}

static int chart_y(int y) {
    return CHART_TOP + pf_clamp(y * CHART_HEIGHT / UR_HEIGHT, 0, CHART_HEIGHT - 1);
}

static void draw_chart(pf_bitmap *panel, const ur_view *view) {
    const ur_hull *hull = ur_hull_in_view(view);
    pf_draw_rect(panel, CHART_LEFT, CHART_TOP, CHART_WIDTH, CHART_HEIGHT, DARK);
    int from = chart_x(hull, view->course.x - UR_HALF_SCREEN);
    pf_draw_rect(panel, from, CHART_TOP, chart_x(hull, view->course.x + UR_HALF_SCREEN) - from + 1,
                 CHART_HEIGHT, STEEL);
    for (int column = 0; column < hull->columns; column++) {
        for (uint64_t rows = hull->walls[column]; rows;) {
            int y = ur_take_bit(&rows) * UR_TILE;
            for (int dot = chart_y(y); dot <= chart_y(y + UR_TILE - 1); dot++)
                pf_draw_pixel(panel, chart_x(hull, column * UR_TILE), dot, RED);
        }
    }
    bool flashing = ur_landing_is_open(view) && view->ticks / 6 % 2;
    pf_draw_rect(panel, chart_x(hull, ur_strip_x(hull)), chart_y(UR_STRIP_TOP), 2,
                 chart_y(UR_STRIP_BOTTOM) - chart_y(UR_STRIP_TOP) + 1, flashing ? WHITE : GOLD);
    for (int seat = 0; seat < view->seats; seat++) {
        ur_point ship = ur_ship_place(view, seat);
        if (view->players[seat].alive)
            pf_draw_rect(panel, chart_x(hull, ship.x) - 1, chart_y(ship.y) - 1, 3, 2, WHITE);
    }
}

// A bar that shrinks with each hit on the core.
static void draw_gauge(pf_bitmap *panel, int width) {
    int left = CHART_LEFT + (CHART_WIDTH - width) / 2;
    pf_draw_rect(panel, left, CHART_TOP + 3, width, CHART_HEIGHT - 6, RED);
    pf_draw_rect(panel, left, CHART_TOP + 5, width, CHART_HEIGHT - 11, GOLD);
    pf_draw_rect(panel, left, CHART_TOP + 6, width, 1, WHITE);
}

// Writes the message, and gives its colour.
static int compose(const ur_view *view, char message[MESSAGE_SIZE]) {
    const ur_hull *hull = ur_hull_in_view(view);
    bool flying = view->phase == UR_PHASE_FLIGHT;
    int colour = view->ticks / 12 % 2 ? GOLD : RED;
    if (view->phase == UR_PHASE_ESCAPE) {
        snprintf(message, MESSAGE_SIZE, "Meltdown!");
    } else if (view->phase == UR_PHASE_REACTOR) {
        snprintf(message, MESSAGE_SIZE, "Reactor %02d", ur_reactor_seconds(view));
    } else if (flying && ur_giant(view)) {
        snprintf(message, MESSAGE_SIZE, "Giant %d", ur_giant(view)->strength);
    } else if (flying && ur_landing_is_open(view)) {
        snprintf(message, MESSAGE_SIZE, "Land now!");
    } else {
        snprintf(message, MESSAGE_SIZE, "%02d %s", hull->level, pf_uridium_hull_name(hull->level));
        colour = LIGHT;
    }
    for (char *letter = message; *letter; letter++)
        *letter = (char)toupper(*letter);
    return colour;
}

void pf_uridium_draw_panel(pf_canvas *canvas, const ur_view *view) {
    unsigned lit = ur_in_control(view, 0) | ur_in_control(view, 1) << 1;
    pf_bitmap *panel = pf_bitmap_copy(pf_bitmap_cached(canvas, paint_panel, lit, PF_SCREEN_WIDTH,
                                                       UR_PANEL_HEIGHT, UR_DUAL_PLANES));
    pf_palette_set(canvas, BLACK, COLOURS, PF_COUNT(COLOURS));
    pf_screen_show(canvas, &(pf_band){.height = UR_PANEL_HEIGHT, .first = {panel}});

    for (int seat = 0; seat < UR_SEATS; seat++)
        draw_player(panel, view, seat);
    if (view->inside)
        draw_gauge(panel, view->actors[UR_CORE_SLOT].strength * 5 / 2);

    else
        draw_chart(panel, view);
    char message[MESSAGE_SIZE];
    pf_text_style style = {.colour = compose(view, message), .align = PF_CENTRE};
    pf_draw_text(panel, PF_SCREEN_WIDTH / 2, MESSAGE_TOP + 1, &style, message);
}
