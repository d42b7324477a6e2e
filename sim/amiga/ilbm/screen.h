// Shows a picture through the chips.
#pragma once

#include "sim/amiga/ilbm.h"

// The most colours that the Copper can change between two lines of a picture.
int pf_ilbm_copper_budget(const pf_ilbm *picture);

// How many colours the Copper must change just before a row.
int pf_ilbm_copper_moves(const pf_ilbm *picture, int y);

// Shows a picture whose planes, mode and changes are within the chips' reach, a screenful at a
// time.
pf_status pf_ilbm_run_chips(const pf_ilbm *picture, pf_path path, uint8_t *rgb, pf_error *error);
