// The observations and pictures of the three games, for their descriptors. `seen` is the view.
#pragma once

#include "sim/core/game.h"

enum { PF_SLOTS_VECTOR_SIZE = 15, PF_DOUBLE_DARE_VECTOR_SIZE = 19, PF_TAKE_IT_VECTOR_SIZE = 30 };

// The descriptor's functions of the same names, for `slots`.
void pf_slots_write_state(const void *seen, int seat, pf_json *json);
void pf_slots_write_vector(const void *seen, int seat, float *vector);
void pf_slots_name_vector(size_t index, char name[PF_NAME_SIZE]);
void pf_slots_write_text(const void *seen, int seat, pf_buffer *out);
void pf_slots_draw(const void *seen, pf_canvas *canvas);

// The same for `double-dare`.
void pf_double_dare_write_state(const void *seen, int seat, pf_json *json);
void pf_double_dare_write_vector(const void *seen, int seat, float *vector);
void pf_double_dare_name_vector(size_t index, char name[PF_NAME_SIZE]);
void pf_double_dare_write_text(const void *seen, int seat, pf_buffer *out);
void pf_double_dare_draw(const void *seen, pf_canvas *canvas);

// The same for `take-it`.
void pf_take_it_write_state(const void *seen, int seat, pf_json *json);
void pf_take_it_write_vector(const void *seen, int seat, float *vector);
void pf_take_it_name_vector(size_t index, char name[PF_NAME_SIZE]);
void pf_take_it_write_text(const void *seen, int seat, pf_buffer *out);
void pf_take_it_draw(const void *seen, pf_canvas *canvas);

// The `draw` and `write_text` of their animations, for a pf_reels_pose.
void pf_slots_draw_pose(const void *shown, pf_canvas *canvas);
void pf_slots_write_pose(const void *shown, int seat, pf_buffer *out);
void pf_double_dare_draw_pose(const void *shown, pf_canvas *canvas);
void pf_double_dare_write_pose(const void *shown, int seat, pf_buffer *out);
void pf_take_it_draw_pose(const void *shown, pf_canvas *canvas);
void pf_take_it_write_pose(const void *shown, int seat, pf_buffer *out);
