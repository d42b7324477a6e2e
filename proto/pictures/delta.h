// A screen, written as its changes from the one before: small and quick enough for live play.
// docs/protocol.md gives the format.
#pragma once

#include "sim/amiga/renderer.h"

// How far each of two layers has scrolled: where it was on the screen before, in pixels from where
// it is. A zeroed one is a fair first guess.
typedef struct {
    int shifts[2];
} pf_scroll;

// Appends what turns `before` into `now`, both PF_RGB_BYTES from a renderer, and updates `scroll`.
void pf_delta_write(pf_buffer *out, const uint8_t *before, const uint8_t *now, pf_scroll *scroll);
