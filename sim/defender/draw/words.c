// The title and the other screens, which are written over the backdrop.
#include <inttypes.h>

#include "sim/defender/draw/scene.h"

enum { LOGO_SCALE = 3, LETTER_PX = 34, LETTER_ROWS = 33, LOGO_DEPTH = 5, LOGO_ROW = 58 };

// clang-format off
static const pf_art logo_d = PF_ART("#=1",
    "########..",
    "#########.",
    "##########",
    "......####",
    "###....###",
    "###....###",
    "###....###",
    "###...####",
    "##########",
    "#########.",
    "########..");
static const pf_art logo_e = PF_ART("#=1",
    "##########",
    "##########",
    "#########.",
    "..........",
    "########..",
    "#######...",
    "###.......",
    "###.......",
    "##########",
    "##########",
    "##########");
static const pf_art logo_f = PF_ART("#=1",
    "##########",
    "##########",
    "#########.",
    "..........",
    "########..",
    "########..",
    "#######...",
    "###.......",
    "###.......",
    "###.......",
    "###.......");
static const pf_art logo_n = PF_ART("#=1",
    "########..",
    "#########.",
    "##########",
    "......####",
    "###....###",
    "###....###",
    "###....###",
    "###....###",
    "###....###",
    "###....###",
    "###....###");
static const pf_art logo_r = PF_ART("#=1",
    "########..",
    "#########.",
    "##########",
    ".......###",
    "##########",
    "#########.",
    "########..",
    "###..####.",
    "###...###.",
    "###...####",
    "###....###");
// clang-format on

static const pf_text_style gold = {
    .colour = DEF_YELLOW,
    .ramp = {DEF_WHITE, 0, 0, 0, DEF_ORANGE, DEF_ORANGE, DEF_RED, DEF_RED},
    .align = PF_CENTRE,
    .scale = 2,
    .shadow = true,
    .edge_colour = DEF_PURPLE,
};
static const pf_text_style ice = {
    .colour = DEF_CYAN,
    .ramp = {DEF_WHITE, DEF_WHITE, 0, 0, 0, DEF_BLUE, DEF_BLUE, DEF_BLUE},
    .align = PF_CENTRE,
    .shadow = true,
    .edge_colour = DEF_FAR_HILL,
};
static const pf_text_style fine = {.colour = DEF_WHITE,
                                   .align = PF_CENTRE,
                                   .small = true,
                                   .outline = true,
                                   .edge_colour = DEF_FAR_HILL};

// Block letters that lean forward, with sides. The Copper puts the chrome on their faces.
static void paint_logo(pf_bitmap *logo, uint64_t key) {
    static const pf_art *const letters[] = {&logo_d, &logo_e, &logo_f, &logo_e,
                                            &logo_n, &logo_d, &logo_e, &logo_r};
    (void)key;
    for (int depth = LOGO_DEPTH; depth >= 0; depth--) {
        const int ink = depth == 0 ? DEF_CYCLING : depth < 3 ? DEF_RED : DEF_PURPLE;
        for (int y = 0; y < LETTER_ROWS; y++) {
            pf_bitmap_clip(logo, 0, y + depth, logo->width, 1);
            for (int i = 0; i < (int)PF_COUNT(letters); i++)
                pf_draw_art(logo, letters[i], i * LETTER_PX + (LETTER_ROWS - y) / 3 + depth / 2,
                            depth, PF_SCALE(LOGO_SCALE) | PF_INK(ink));
        }
    }
    pf_bitmap_unclip(logo);
}

static int middle(const pf_defender_scene *scene) {
    return scene->left_px + DEF_SCREEN_PX / 2;
}

// Writes a centred line at a row of the screen.
#define SAY(scene, y, style, ...)                                                                  \
    pf_draw_textf((scene)->field, middle(scene), def_row(y), style, __VA_ARGS__)

static void draw_title(const pf_defender_scene *scene) {
    pf_canvas *canvas = scene->canvas;
    const pf_bitmap *logo = pf_bitmap_cached(canvas, paint_logo, 0, 8 * LETTER_PX + 10,
                                             LETTER_ROWS + LOGO_DEPTH, DEF_PLANES);
    pf_draw_bitmap(scene->field, logo, middle(scene) - logo->width / 2, def_row(LOGO_ROW), 0);
    pf_copper_gradient(canvas, LOGO_ROW, 17, DEF_CYCLING, 0x38F, 0xFFF);
    pf_copper_gradient(canvas, LOGO_ROW + 17, 16, DEF_CYCLING, 0x830, 0xFE6);
    SAY(scene, 102, &fine, "AFTER DAVE EDWARDS, 1992, AND WILLIAMS, 1981");
    for (int kind = 0; kind < DEF_ALIEN_KINDS; kind++) {
        const int x = middle(scene) + (2 * kind + 1 - DEF_ALIEN_KINDS) * 25;
        const pf_art *art = &pf_defender_frames[kind][scene->view->tick / 8 % 2];
        pf_draw_art(scene->field, art, x, def_row(206), PF_CENTRED | PF_SCALE(2));
        pf_draw_text(scene->field, x, def_row(226), &fine, pf_defender_kinds[kind].name);
        pf_draw_textf(scene->field, x, def_row(236), &ice, "%d", pf_defender_kinds[kind].points);
    }
    if (scene->view->tick / 25 % 2 == 0)
        SAY(scene, 120, &ice, "PRESS FIRE");
}

static void draw_wave_end(const pf_defender_scene *scene) {
    const pf_defender_player *player = def_player(scene->view);
    const int counted = (int)pf_min(scene->view->phase_ticks / 6 + 1, player->bodies_alive);
    const int each = def_body_bonus(player->wave);
    SAY(scene, 52, &gold, "ATTACK WAVE %d", player->wave);
    SAY(scene, 72, &gold, "COMPLETED");
    SAY(scene, 98, &ice, "BONUS %d X %d = %d", counted, each, counted * each);
    for (int i = 0; i < counted; i++)
        pf_draw_art(scene->field, pf_defender_frames[DEF_BODY],
                    middle(scene) + (2 * i + 1 - player->bodies_alive) * 9, def_row(124),
                    PF_CENTRED | PF_SCALE(2));
}

static void draw_initials(const pf_defender_scene *scene) {
    const pf_defender_view *view = scene->view;
    const pf_defender_player *player = def_player(view);
    SAY(scene, 56, &gold, "HALL OF FAME");
    SAY(scene, 82, &ice, "PLAYER %d SCORED %" PRId64, view->turn + 1, player->score);
    SAY(scene, 96, &ice, "ENTER YOUR INITIALS");
    for (int i = 0; i < DEF_INITIALS; i++) {
        const int x = middle(scene) + (i - 1) * 40, y = def_row(116);
        const int edge = i == view->cursor ? DEF_CYCLING : DEF_BLUE;
        pf_draw_rect(scene->field, x - 15, y, 30, 30, DEF_FAR_HILL);
        pf_draw_bevel(scene->field, x - 15, y, 30, 30, edge, edge);
        pf_draw_bevel(scene->field, x - 14, y + 1, 28, 28, DEF_PURPLE, edge);
        pf_draw_textf(scene->field, x, y + 7, &gold, "%c", player->initials[i]);
    }
    SAY(scene, 240, &fine, "UP AND DOWN CHOOSE A LETTER. FIRE ACCEPTS IT.");
}

static void draw_table(const pf_defender_scene *scene) {
    const pf_defender_view *view = scene->view;
    SAY(scene, 56, &gold, "THE GREATEST");
    for (int i = 0; i < view->table_rows; i++)
        SAY(scene, 86 + 12 * i, &ice, "%d  %.3s %9" PRId64 "  WAVE %-3d", i + 1,
            view->table[i].initials, view->table[i].score, view->table[i].wave);
}

void pf_defender_draw_words(const pf_defender_scene *scene) {
    const pf_defender_view *view = scene->view;
    const pf_defender_player *player = def_player(view);
    if (def_shows_world(view)) {
        if (def_shows_bonus(view))
            SAY(scene, 60, &ice, "BONUS %d - WAVE %d", view->bonus, player->wave);
    } else if (view->phase == DEF_TITLE) {
        draw_title(scene);
    } else if (view->phase == DEF_GET_READY) {
        SAY(scene, 72, &ice, "PLAYER %d", view->turn + 1);
        SAY(scene, 88, &gold, "GET READY");
        SAY(scene, 114, &ice, "ATTACK WAVE %d", player->wave);
    } else if (view->phase == DEF_WAVE_END) {
        draw_wave_end(scene);
    } else if (view->phase == DEF_ENTER_INITIALS) {
        draw_initials(scene);
    } else if (view->phase != DEF_GAME_OVER && view->table_rows) {
        draw_table(scene);
    } else {
        SAY(scene, 96, &gold, "GAME OVER");
    }
}
