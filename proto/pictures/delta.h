// A screen, written as its changes from the one before: small and quick enough for live play.
// docs/protocol.md gives the format.
#pragma once

#include "proto/scan.h"
#include "sim/amiga/renderer.h"

// Appends what turns `before` into `now`, both PF_RGB_BYTES from a renderer. `*shift` is the guess
// at how far back in `before` the scrolling part lies, in pixels, and is kept up to date.
void pf_delta_write(pf_buffer *out, const uint8_t *before, const uint8_t *now, int *shift);

// The reverse. False means that the bytes are not a whole screen's changes.
bool pf_delta_read(pf_span bytes, const uint8_t *before, uint8_t *now);
