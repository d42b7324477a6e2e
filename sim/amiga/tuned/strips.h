// The tuned way down a frame. It hands the screen to a painter in strips, which are runs of rows
// over which no register changes, or only colours along a single row. A line on which more happens
// than that is made by the plain path, and handed over as colours.
#pragma once

#include "sim/amiga/beam.h"
#include "sim/amiga/renderer.h"

// Columns and rows are the screen's. Arrays of two are for the odd and the even planes.
typedef struct {
    const pf_chips *chips;
    int y, rows;
    bool continues;                // the strip above, with only its colours changed
    int left, right;               // the window; outside it all is colour 0
    bool dual;                     // 6 planes that are not dual are extra half-brite
    int planes, words;             // 0 when nothing is fetched; the window is then empty
    int data_x[2];                 // where the first fetched pixel is
    int stride[2];                 // bytes from one row to the next
    unsigned sprites;              // a bit for each channel that shows
    unsigned fetching;             // those of them that read each row from memory
    const pf_timed_write *changes; // to colours, with columns for times; the strip has one row
    int change_count;
    const uint16_t *colours; // if not NULL, the strip's one row in high resolution, and all it has
} pf_strip;

typedef void pf_strip_painter(const pf_strip *strip, void *context);

// Runs one frame, and paints its rows from the top.
void pf_strips_run(pf_chips *chips, pf_strip_painter *paint, void *context);

// Where a row of a plane starts.
static inline uint32_t pf_strip_plane(const pf_strip *strip, int plane, int row) {
    return (strip->chips->reg.plane[plane] + row * strip->stride[plane & 1]) & PF_ADDRESS_MASK;
}

// The column of a sprite's left edge.
static inline int pf_strip_sprite_x(const pf_strip *strip, int channel) {
    return pf_sprite_x(&strip->chips->reg.sprite[channel]) - PF_SCREEN_FIRST_X;
}

// A row of one of a sprite's two planes.
static inline uint16_t pf_strip_sprite_word(const pf_strip *strip, int channel, int row,
                                            int plane) {
    const pf_sprite_channel *sprite = &strip->chips->reg.sprite[channel];
    if (strip->fetching >> channel & 1)
        return pf_chips_peek(strip->chips, sprite->pointer + 4 * row + 2 * plane);
    return plane ? sprite->datb : sprite->data;
}

// Whether a pair of channels, 0 to 3, is joined into one sprite of 15 colours.
static inline bool pf_strip_attached(const pf_strip *strip, int pair) {
    return strip->chips->reg.sprite[2 * pair + 1].ctl & PF_SPRITE_ATTACH;
}
