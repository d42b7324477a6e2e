// Pong, after David Malmberg's for the VIC-20. Seat 0 plays on the left.
#pragma once

#include "sim/core/policy.h"
#include "sim/paddles/ball.h"
#include "sim/views/pong.h"

enum { PF_PONG_VECTOR_SIZE = 10 };

// One number below PF_PONG_VIC_LUCK gives the VIC both its draw of 0 to 9 and its chance to serve.
enum { PF_PONG_VIC_SERVE_ONE_IN = 8, PF_PONG_VIC_LUCK = 10 * PF_PONG_VIC_SERVE_ONE_IN };

typedef struct {
    pf_pong_view view;
    pf_rng rng;
} pf_pong;

extern const pf_game pf_game_pong;
extern const pf_policy_kind pf_pong_vic;

// Ends a step whose moves are made, with any serve, hit or miss, and says whether the game is over.
bool pf_pong_settle(pf_pong *game, int32_t *rewards);

// The observations and the picture, as pf_game describes them.
void pf_pong_write_state(const void *view, int seat, pf_json *json);
void pf_pong_write_vector(const void *view, int seat, float *vector);
void pf_pong_name_vector(size_t index, char name[PF_NAME_SIZE]);
void pf_pong_write_text(const void *view, int seat, pf_buffer *out);
void pf_pong_draw(const void *view, pf_canvas *canvas);

// Lays the view out on a blank screen.
void pf_pong_lay_out(const pf_pong_view *pong, pf_vic_screen *screen);
