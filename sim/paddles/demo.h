// paddle-demo: two knobs steer a ball about the screen. It is the smallest game, and the model for
// new ones.
#pragma once

#include "sim/paddles/paddle.h"
#include "sim/paddles/screen.h"
#include "sim/views/paddle_demo.h"

enum { PF_DEMO_VECTOR_SIZE = 3 };

extern const pf_game pf_game_paddle_demo;

// The observations and the picture, as pf_game describes them.
void pf_demo_write_state(const void *view, int seat, pf_json *json);
void pf_demo_write_vector(const void *view, int seat, float *vector);
void pf_demo_name_vector(size_t index, char name[PF_NAME_SIZE]);
void pf_demo_write_text(const void *view, int seat, pf_buffer *out);
void pf_demo_draw(const void *view, pf_canvas *canvas);

// Lays the view out on a blank screen.
void pf_demo_lay_out(const pf_demo *demo, pf_vic_screen *screen);
