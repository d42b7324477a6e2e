// Writes the chips' pictures as an animated GIF that loops. Each frame holds only what has changed.
#pragma once

#include "sim/core/buffer.h"
#include "sim/core/error.h"

enum { PF_GIF_LEAST_MS = 20 }; // browsers slow down a picture that is any shorter

typedef struct pf_gif pf_gif;

// Starts a GIF of this size, whose bytes are appended to `out`. The caller may take them from there
// at any time. A picture that would last less than `least_ms` gives its time to the next. Returns
// NULL without memory.
pf_gif *pf_gif_open(pf_buffer *out, int width, int height, int least_ms);

// Adds a picture of red, green and blue bytes, of which the top 4 bits count. If more than 255
// colours change at once, the rarest become their nearest neighbours.
pf_status pf_gif_add(pf_gif *gif, const uint8_t *rgb, double hold_ms, pf_error *error);

// Writes the last picture and the end, and releases the GIF. NULL is harmless.
pf_status pf_gif_close(pf_gif *gif, pf_error *error);
