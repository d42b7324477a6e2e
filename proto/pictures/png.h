// Writes RGB pictures as PNG, on any thread.
#pragma once

#include "sim/core/buffer.h"
#include "sim/core/error.h"

// Appends a PNG of `height` rows of `width` red, green and blue bytes.
pf_status pf_png_write(pf_buffer *out, const uint8_t *rgb, int width, int height, pf_error *error);

// The same, more slowly and in fewer bytes, for a file that is kept.
pf_status pf_png_write_small(pf_buffer *out, const uint8_t *rgb, int width, int height,
                             pf_error *error);
