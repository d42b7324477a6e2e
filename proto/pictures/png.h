// Writes RGB pictures as PNG, on any thread.
#pragma once

#include "sim/core/buffer.h"
#include "sim/core/error.h"

// Appends a PNG of `height` rows of `width` red, green and blue bytes.
pf_status pf_png_write(pf_buffer *out, const uint8_t *rgb, int width, int height, pf_error *error);

// Writes the same to a file, or to standard output for "-".
pf_status pf_png_save(const char *path, const uint8_t *rgb, int width, int height, pf_error *error);
