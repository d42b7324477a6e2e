// Puts the picture together: the panel, and under it one or two playfields.
#include <stdio.h>

#include "sim/uridium/draw/stage.h"
#include "sim/uridium/escape.h"
#include "sim/uridium/observe.h"
#include "sim/uridium/waves.h"

enum { GLARE_TICKS = 16 };

static void write_banner(const ur_stage *stage, int y, int scale, const char *text) {
    pf_bitmap *field = stage->field;
    uint8_t white = pf_uridium_colour(field, UR_WHITE);
    uint8_t yellow = pf_uridium_colour(field, UR_YELLOW);
    uint8_t orange = pf_uridium_colour(field, UR_ORANGE);
    pf_text_style style = {.colour = pf_uridium_colour(field, UR_RED),
                           .ramp = {white, white, yellow, yellow, orange, orange},
                           .align = PF_CENTRE,
                           .scale = scale,
                           .outline = true,
                           .edge_colour = UR_BLACK};
    pf_draw_text(field, stage->view->course.x - stage->left, y, &style, text);
}

static void write_banners(const ur_stage *stage) {
    const ur_view *view = stage->view;
    if (view->phase == UR_PHASE_GAME_OVER) {
        pf_draw_rect(stage->field, 0, 80, UR_FIELD_WIDTH, 38, UR_BLACK);
        pf_draw_bevel(stage->field, -1, 81, UR_FIELD_WIDTH + 2, 36,
                      pf_uridium_colour(stage->field, UR_ORANGE),
                      pf_uridium_colour(stage->field, UR_RED));
        write_banner(stage, 88, 3, "GAME OVER");
    }
    if (view->phase != UR_PHASE_BRIEFING)
        return;
    int level = ur_hull_in_view(view)->level;
    char words[PF_NAME_SIZE];
    snprintf(words, sizeof words, "FLEET %d  SHIP %d", ur_fleet(level),
             (level - 1) % UR_FLEET_SIZE + 1);
    write_banner(stage, 24, 1, words);
    write_banner(stage, 40, 2, pf_uridium_hull_name(level));
    snprintf(words, sizeof words, "PLAYER %d READY", view->lead + 1);
    write_banner(stage, 156, 1, view->together ? "BOTH PLAYERS READY" : words);
}

// The flash as the reactor goes, in sixteenths.
static int glare(const ur_view *view) {
    int since = (int)view->phase_ticks - UR_DETONATION_TICKS;
    if (view->phase != UR_PHASE_ESCAPE || since < 0)
        return 0;
    return pf_max(GLARE_TICKS - since, 1 + since / 2 % 3);
}

static void draw_play(pf_canvas *canvas, const ur_view *view) {
    bool dual = view->display == UR_DISPLAY_DUAL;
    int planes = dual ? UR_DUAL_PLANES : UR_FULL_PLANES;
    int left = view->course.x - UR_HALF_SCREEN;
    ur_stage stage = {view, pf_bitmap_new(canvas, UR_FIELD_WIDTH, UR_FIELD_HEIGHT, planes),
                      ur_cell(left) * UR_TILE};
    const ur_actor *giant = ur_giant(view);
    pf_band band = {.top = UR_PANEL_HEIGHT, .first = {stage.field, left - stage.left}};
    if (dual) {
        band.second =
            giant ? pf_uridium_giant_layer(canvas, view, giant) : pf_uridium_backdrop(canvas, view);
        band.second_in_front = giant || (view->swap_playfields && !view->inside);
        band.sprites = band.second_in_front ? PF_SPRITES_BETWEEN : PF_SPRITES_IN_FRONT;
    }
    pf_screen_show(canvas, &band);
    pf_uridium_load_inks(canvas, UR_PANEL_HEIGHT, planes, ur_hull_in_view(view)->level,
                         glare(view));
    pf_sprite_clip(canvas, UR_PANEL_HEIGHT + UR_HULL_TOP, UR_HEIGHT);

    if (view->inside)
        pf_uridium_draw_chamber(&stage);
    else
        pf_uridium_draw_hull(&stage);
    if (!view->inside && (!dual || band.second_in_front))
        pf_uridium_draw_stars(&stage);
    if (giant && !dual)
        pf_uridium_draw_giant(&stage, giant);
    pf_uridium_draw_blasts(&stage);
    pf_uridium_draw_actors(&stage);
    pf_uridium_draw_players(&stage);
    write_banners(&stage);
}

void pf_uridium_draw(const void *memory, pf_canvas *canvas) {
    const ur_view *view = memory;
    pf_uridium_draw_panel(canvas, view);
    if (view->phase == UR_PHASE_TITLE || view->phase == UR_PHASE_ENDING)
        pf_uridium_draw_title(canvas, view);
    else
        draw_play(canvas, view);
}
