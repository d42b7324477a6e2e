// What `display` and `replay render` share: where a picture goes, and how large.
#pragma once

#include "clients/cli/command.h"

enum { PF_MAX_PICTURE_SCALE = 8 };

typedef struct {
    const char *path; // "-" is standard output
    int scale;
} pf_output;

// Reads --scale and --output, which may not be a terminal, nor the file that the last word names.
pf_status pf_output_read(pf_output *output, const pf_args *args, pf_error *error);

// A copy of a picture with each pixel `scale` times as wide and tall, to free(); NULL without
// memory.
uint8_t *pf_output_enlarge(const uint8_t *rgb, int width, int height, int scale);

// Writes a picture as a PNG.
pf_status pf_output_png(pf_output output, const uint8_t *rgb, int width, int height,
                        pf_error *error);

// Whether a path has an extension, such as ".png", in either case.
bool pf_output_ends_with(const char *path, const char *extension);
