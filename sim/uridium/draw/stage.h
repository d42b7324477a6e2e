// The picture's layout, and the parts that draw it.
#pragma once

#include "sim/uridium/draw/inks.h"
#include "sim/uridium/state.h"

enum {
    UR_PANEL_HEIGHT = 48,
    UR_FIELD_HEIGHT = PF_SCREEN_HEIGHT - UR_PANEL_HEIGHT,
    UR_FIELD_WIDTH = PF_SCREEN_WIDTH + UR_TILE,      // the chips scroll the last 0 to 15 pixels
    UR_HULL_TOP = (UR_FIELD_HEIGHT - UR_HEIGHT) / 2, // the field's row for a y of 0
};

// The playfield that the game is drawn on.
typedef struct {
    const ur_view *view;
    pf_bitmap *field;
    int left; // the x of the field's first column, a multiple of UR_TILE
} ur_stage;

// A place in the world, as a pixel of the field.
static inline ur_point ur_on_field(const ur_stage *stage, ur_point place) {
    return (ur_point){place.x - stage->left, place.y + UR_HULL_TOP};
}

// The dreadnought's tiles, with the shadows of its walls.
void pf_uridium_draw_hull(const ur_stage *stage);

// The walls of the reactor chamber; on five planes, its floor as well.
void pf_uridium_draw_chamber(const ur_stage *stage);

// The enemies but the giant, their shots, and the icons.
void pf_uridium_draw_actors(const ur_stage *stage);

// The Mantas or robots, and their shots.
void pf_uridium_draw_players(const ur_stage *stage);

// The explosions.
void pf_uridium_draw_blasts(const ur_stage *stage);

// The shadow of a craft at a height, as a sprite. Over empty space there is none.
void pf_uridium_cast_shadow(const ur_stage *stage, const pf_art *shape, ur_point place, int height,
                            unsigned style);

// Stars, in the field's empty pixels.
void pf_uridium_draw_stars(const ur_stage *stage);

// The second playfield with its colours: a planet or lower deck, girders overhead, or a floor.
pf_layer pf_uridium_backdrop(pf_canvas *canvas, const ur_view *view);

// The second playfield with its colours, given over to the giant.
pf_layer pf_uridium_giant_layer(pf_canvas *canvas, const ur_view *view, const ur_actor *giant);

// The giant as an object, where there is only one playfield.
void pf_uridium_draw_giant(const ur_stage *stage, const ur_actor *giant);

// The band at the top, with the scores and the chart. It uses colours 1 to 7.
void pf_uridium_draw_panel(pf_canvas *canvas, const ur_view *view);

// The title or the end screen, below the panel.
void pf_uridium_draw_title(pf_canvas *canvas, const ur_view *view);
