// Breakout for the VIC-20's paddle.
#pragma once

#include "sim/paddles/ball.h"
#include "sim/views/breakout.h"

enum {
    PF_BREAKOUT_VECTOR_SIZE = PF_BREAKOUT_BRICKS + 10,
    PF_BREAKOUT_MIDDLE_ROW = (PF_BALL_TOP_ROW + PF_BREAKOUT_BAT_ROW) / 2,
    PF_BREAKOUT_LEVELS = 3,
};

typedef struct {
    pf_breakout_view view;
    pf_rng rng;
} pf_breakout;

extern const pf_game pf_game_breakout;
extern const pf_breakout_level pf_breakout_levels[PF_BREAKOUT_LEVELS];

// Each byte's bits, the lowest first.
extern const float pf_bits_as_floats[256][8];

// The observations and the picture, as pf_game describes them.
void pf_breakout_write_state(const void *view, int seat, pf_json *json);
void pf_breakout_write_vector(const void *view, int seat, float *vector);
void pf_breakout_name_vector(size_t index, char name[PF_NAME_SIZE]);
void pf_breakout_write_text(const void *view, int seat, pf_buffer *out);
void pf_breakout_draw(const void *view, pf_canvas *canvas);

// Lays the view out on a blank screen.
void pf_breakout_lay_out(const pf_breakout_view *breakout, pf_vic_screen *screen);
