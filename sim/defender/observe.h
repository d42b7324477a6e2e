// Defender's observations and picture: the functions of its descriptor that only read the view.
#pragma once

#include "sim/defender/state.h"

enum { DEF_VECTOR_SIZE = 166 };

extern const pf_game pf_game_defender;

// The descriptor's functions of the same names.
void pf_defender_write_state(const void *view, int seat, pf_json *json);
void pf_defender_write_vector(const void *view, int seat, float *vector);
void pf_defender_name_vector(size_t index, char name[PF_NAME_SIZE]);
void pf_defender_write_text(const void *view, int seat, pf_buffer *out);
void pf_defender_draw(const void *view, pf_canvas *canvas);
void pf_defender_hash(const void *state, pf_hasher *hasher);

// A dot on the scanner, which shows the whole world with the screen at its middle.
typedef struct {
    int x, y;
    pf_defender_kind kind;
} pf_defender_dot;

enum { DEF_MAX_DOTS = DEF_BODIES + DEF_MAX_ALIENS + 1 };

// Lists the dots of a scanner `width` by `height`, the ship last, and returns how many there are.
int pf_defender_scan(const pf_defender_view *view, int width, int height,
                     pf_defender_dot dots[DEF_MAX_DOTS]);

// The world's x at the scanner's left edge.
static inline int32_t def_scanner_left(const pf_defender_view *view) {
    return def_wrap((def_camera_px(view) + DEF_SCREEN_PX / 2) * DEF_PIXEL - DEF_WORLD / 2);
}

// The row of a scanner so high that shows a row of the screen.
static inline int def_scanner_row(int y_px, int height) {
    return (y_px - DEF_TOP_PX) * height / (DEF_BOTTOM_PX - DEF_TOP_PX + 1);
}

// Without the screens, a banner gives the last wave's bonus as the next one starts.
static inline bool def_shows_bonus(const pf_defender_view *view) {
    return !view->screens && view->bonus && def_player(view)->wave_ticks < 2 * DEF_SECOND;
}

// Whether the picture is of the world, not of one of the screens between.
static inline bool def_shows_world(const pf_defender_view *view) {
    return view->phase <= DEF_DYING;
}
