// The observations: named fields, a vector of numbers, a text screen and the picture.
#pragma once

#include "sim/core/game.h"
#include "sim/uridium/manta.h"

enum { UR_VECTOR_SIZE = 144 };

// The descriptor's `write_state`, `write_vector`, `name_vector`, `write_text` and `draw`.
void pf_uridium_write_state(const void *memory, int seat, pf_json *json);
void pf_uridium_write_vector(const void *memory, int seat, float *vector);
void pf_uridium_name_vector(size_t index, char name[PF_NAME_SIZE]);
void pf_uridium_write_text(const void *memory, int seat, pf_buffer *out);
void pf_uridium_draw(const void *memory, pf_canvas *canvas);

// The name of a ur_weapon.
static inline const char *ur_weapon_name(int weapon) {
    return weapon == UR_WEAPON_LASER      ? "laser"
           : weapon == UR_WEAPON_MISSILES ? "missiles"
                                          : "bolts";
}
