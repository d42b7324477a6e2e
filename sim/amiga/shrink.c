#include "sim/amiga/shrink.h"

#include <string.h>

enum { ROW_BYTES = 3 * PF_SCREEN_WIDTH };

void pf_patches_lay_out(pf_patches *patches, int count) {
    patches->count = count;
    patches->narrowest = PF_SCREEN_WIDTH / count;
    for (int i = 0; i < count; i++) {
        patches->first[i] = (uint16_t)pf_patch_start(i, count, PF_SCREEN_WIDTH);
        patches->last[i] = (uint16_t)(pf_patch_start(i + 1, count, PF_SCREEN_WIDTH) - 1);
    }
}

// A loop that the compiler turns into vector instructions.
static inline void widen(uint8_t *restrict low, uint8_t *restrict high, const uint8_t *lower,
                         const uint8_t *higher, int bytes) {
    for (int i = 0; i < bytes; i++) {
        low[i] = lower[i] < low[i] ? lower[i] : low[i];
        high[i] = higher[i] > high[i] ? higher[i] : high[i];
    }
}

// A patch is `narrowest` columns wide, or one more. So this works out both kinds of patch at every
// column, many columns at a time, and then picks.
static inline void shrink_row(const pf_patches *patches, int channels, const uint8_t *lowest,
                              const uint8_t *highest, uint8_t *small) {
    uint8_t low[ROW_BYTES], high[ROW_BYTES], middles[2][ROW_BYTES];
    int bytes = channels * PF_SCREEN_WIDTH;
    memcpy(low, lowest, (size_t)bytes);
    memcpy(high, highest, (size_t)bytes);
    for (int span = 1; span <= patches->narrowest + 1; span++) {
        int skip = channels * (span - 1);
        if (skip)
            widen(low, high, lowest + skip, highest + skip, bytes - skip);
        for (int i = 0; span >= patches->narrowest && i < bytes; i++)
            middles[span - patches->narrowest][i] = (uint8_t)((low[i] + high[i] + 1) >> 1);
    }
    for (int i = 0; i < patches->count; i++) {
        int first = patches->first[i], wide = patches->last[i] + 1 - first - patches->narrowest;
        memcpy(small + channels * i, middles[wide] + channels * first, (size_t)channels);
    }
}

void pf_shrink_row(const pf_patches *patches, int channels, const uint8_t *lowest,
                   const uint8_t *highest, uint8_t *small) {
    if (channels == 1)
        shrink_row(patches, 1, lowest, highest, small);
    else
        shrink_row(patches, 3, lowest, highest, small);
}

void pf_shrink_rgb(const uint8_t *screen, int height, int width, uint8_t *small) {
    pf_patches patches;
    pf_patches_lay_out(&patches, width);
    for (int row = 0, y = 0; row < height; row++, small += 3 * width) {
        uint8_t low[ROW_BYTES], high[ROW_BYTES];
        memcpy(low, screen + y * ROW_BYTES, ROW_BYTES);
        memcpy(high, low, ROW_BYTES);
        while (++y < pf_patch_start(row + 1, height, PF_SCREEN_HEIGHT))
            widen(low, high, screen + y * ROW_BYTES, screen + y * ROW_BYTES, ROW_BYTES);
        pf_shrink_row(&patches, 3, low, high, small);
    }
}
