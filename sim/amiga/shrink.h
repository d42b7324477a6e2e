// Small pictures. Each pixel stands for a patch of the screen, and is halfway between the patch's
// lowest and highest values, so that a shot one pixel wide still shows.
#pragma once

#include "sim/amiga/renderer.h"

// The first of `whole` rows or columns that belongs to a patch, of `patches`.
static inline int pf_patch_start(int patch, int patches, int whole) {
    return (patch * whole + patches - 1) / patches;
}

// The patches across a row.
typedef struct {
    int count, narrowest;
    uint16_t first[PF_SCREEN_WIDTH], last[PF_SCREEN_WIDTH]; // columns
} pf_patches;

void pf_patches_lay_out(pf_patches *patches, int count);

// Makes a small row from the range of each column, whose pixels have 1 or 3 channels.
void pf_shrink_row(const pf_patches *patches, int channels, const uint8_t *lowest,
                   const uint8_t *highest, uint8_t *small);

// Shrinks a whole screen.
void pf_shrink_rgb(const uint8_t *screen, int height, int width, uint8_t *small);
