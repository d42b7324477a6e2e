// A vector as bytes, for Python's pickles. They hold states as they lie in memory.
#pragma once

#include "sim/vec/vec.h"

// Appends all that changes as a vector plays, but for its tapes and its instances' setups.
void pf_vec_save(const pf_vec *vec, pf_buffer *out);

// Takes that up in a vector of the same desc, whose instances were assigned the same setups.
pf_status pf_vec_load(pf_vec *vec, const void *bytes, size_t size, pf_error *error);
