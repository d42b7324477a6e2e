// The panel: a steel fascia with the scanner in its middle and a window on each side.
#include <inttypes.h>

#include "sim/defender/draw/scene.h"

enum { SHADOW = 1, DARK_STEEL, STEEL, LIGHT_STEEL };

enum {
    WINDOW_TOP = 5,
    WINDOW_ROWS = 32,
    WINDOW_PX = 68,
    LEFT_WINDOW = 5,
    RIGHT_WINDOW = PF_SCREEN_WIDTH - LEFT_WINDOW - WINDOW_PX,
    SCANNER_PX = 160,
    SCANNER_LEFT = (PF_SCREEN_WIDTH - SCANNER_PX) / 2,
    SCANNER_ROWS = WINDOW_ROWS - 2,
    MOST_ICONS = 4,
    MOST_SHOWN = 99999999, // eight digits fill a window
};

static void paint_window(pf_bitmap *panel, int x, int width) {
    pf_draw_rect(panel, x, WINDOW_TOP, width, WINDOW_ROWS, 0);
    pf_draw_bevel(panel, x - 1, WINDOW_TOP - 1, width + 2, WINDOW_ROWS + 2, SHADOW, LIGHT_STEEL);
}

// The key is the number of players.
static void paint_panel(pf_bitmap *panel, uint64_t key) {
    static const pf_text_style label = {.colour = LIGHT_STEEL, .small = true};
    for (int y = 0; y < DEF_PANEL_ROWS; y++)
        for (int x = 0; x < PF_SCREEN_WIDTH; x++)
            pf_draw_pixel(panel, x, y, DARK_STEEL + def_dither(20 - y * 2 / 3, 2, x, y));
    pf_draw_bevel(panel, 0, 0, PF_SCREEN_WIDTH, DEF_PANEL_ROWS - 1, LIGHT_STEEL, SHADOW);
    pf_draw_rect(panel, 0, DEF_PANEL_ROWS - 1, PF_SCREEN_WIDTH, 1, 0);
    paint_window(panel, LEFT_WINDOW, WINDOW_PX);
    paint_window(panel, RIGHT_WINDOW, WINDOW_PX);
    paint_window(panel, SCANNER_LEFT - 1, SCANNER_PX + 2);
    for (int x = SCANNER_LEFT; x < SCANNER_LEFT + SCANNER_PX; x += 16)
        for (int y = WINDOW_TOP + 3; y < WINDOW_TOP + WINDOW_ROWS; y += 5)
            pf_draw_pixel(panel, x, y, SHADOW);
    // Brackets round the part of the world that is on the screen.
    const int width = DEF_SCREEN_PX * SCANNER_PX / DEF_WORLD_PX + 2;
    const int left = (PF_SCREEN_WIDTH - width) / 2;
    pf_draw_bevel(panel, left, WINDOW_TOP, width, WINDOW_ROWS, DEF_WHITE, DEF_WHITE);
    pf_draw_rect(panel, left, WINDOW_TOP + 3, width, WINDOW_ROWS - 6, SHADOW);
    pf_draw_text(panel, LEFT_WINDOW + 2, WINDOW_TOP + 2, &label, "PLAYER 1");
    pf_draw_text(panel, RIGHT_WINDOW + 2, WINDOW_TOP + 2, &label,
                 key == 2 ? "PLAYER 2" : "ATTACK WAVE");
}

static void draw_number(pf_bitmap *panel, int window, int64_t number, bool lit) {
    static const pf_text_style dim = {.colour = STEEL, .align = PF_RIGHT};
    static const pf_text_style bright = {
        .colour = DEF_YELLOW,
        .ramp = {DEF_WHITE, DEF_WHITE, 0, 0, 0, DEF_ORANGE, DEF_ORANGE, DEF_RED},
        .align = PF_RIGHT};
    pf_draw_textf(panel, window + WINDOW_PX - 2, WINDOW_TOP + 11, lit ? &bright : &dim, "%" PRId64,
                  pf_min(number, MOST_SHOWN));
}

static void draw_player(pf_bitmap *panel, const pf_defender_view *view, int seat, int window) {
    const pf_defender_player *player = &view->players[seat];
    draw_number(panel, window, player->score, seat == view->turn);
    for (int i = 0; i < pf_min(player->ships, MOST_ICONS); i++)
        pf_draw_art(panel, &pf_defender_ship_icon, window + 2 + 12 * i, WINDOW_TOP + 24, 0);
    for (int i = 0; i < pf_min(player->bombs, MOST_ICONS); i++)
        pf_draw_art(panel, &pf_defender_bomb_icon, window + WINDOW_PX - 8 - i / 2 * 8,
                    WINDOW_TOP + 23 + i % 2 * 4, 0);
}

// A row of all ten Bodies. A part of it shows those that live.
static void paint_bodies(pf_bitmap *row, uint64_t key) {
    (void)key;
    for (int i = 0; i < DEF_BODIES; i++)
        pf_draw_art(row, &pf_defender_body_icon, i * row->width / DEF_BODIES, 0, 0);
}

static void draw_wave(pf_bitmap *panel, const pf_defender_player *player) {
    enum { PITCH = 6, ROWS = 5 };
    const pf_bitmap *row =
        pf_bitmap_cached(panel->canvas, paint_bodies, 0, DEF_BODIES * PITCH, ROWS, DEF_PLANES);
    draw_number(panel, RIGHT_WINDOW, player->wave, true);
    pf_draw_part(panel, row, (pf_box){0, 0, player->bodies_alive * PITCH, ROWS}, RIGHT_WINDOW + 6,
                 WINDOW_TOP + 24, PF_OR);
}

static void draw_scanner(pf_bitmap *panel, const pf_defender_view *view) {
    const pf_defender_player *player = def_player(view);
    const int first = def_px(def_scanner_left(view)) * SCANNER_PX / DEF_WORLD_PX;
    int16_t ground[2 * SCANNER_PX]; // two laps
    for (int i = 0; i < SCANNER_PX; i++) {
        const int y_px = player->heights[i * DEF_PIECES / SCANNER_PX];
        ground[i] = ground[SCANNER_PX + i] =
            (int16_t)(WINDOW_TOP + 1 + def_scanner_row(y_px, SCANNER_ROWS));
    }
    if (player->bodies_alive)
        pf_draw_graph(panel, SCANNER_LEFT, ground + first, SCANNER_PX, DARK_STEEL);
    pf_defender_dot dots[DEF_MAX_DOTS];
    const int count = pf_defender_scan(view, SCANNER_PX, SCANNER_ROWS, dots);
    for (const pf_defender_dot *dot = dots; dot < dots + count; dot++)
        for (int corner = 0; corner < 4; corner += dot->kind == DEF_BODY ? 2 : 1)
            pf_draw_pixel(panel, SCANNER_LEFT + dot->x + corner % 2,
                          WINDOW_TOP + dot->y + corner / 2,
                          pf_defender_inks[dot->kind][corner / 2]);
}

void pf_defender_draw_panel(const pf_defender_scene *scene) {
    static const uint16_t steels[] = {0x123, 0x346, 0x679, 0xBCE};
    const pf_defender_view *view = scene->view;
    pf_palette_set(scene->canvas, SHADOW, steels, PF_COUNT(steels));
    pf_bitmap *panel = pf_screen_open_copy(pf_bitmap_cached(
        scene->canvas, paint_panel, view->seats, PF_SCREEN_WIDTH, DEF_PANEL_ROWS, DEF_PLANES));
    draw_player(panel, view, 0, LEFT_WINDOW);
    if (view->seats == 2)
        draw_player(panel, view, 1, RIGHT_WINDOW);
    else
        draw_wave(panel, def_player(view));
    if (def_shows_world(view) || view->phase == DEF_GET_READY)
        draw_scanner(panel, view);
}
