// Turns a strip's rows into a byte for each pixel, redoing only the blocks that differ from the
// row above. Both tuned painters read the screen through it.
#pragma once

#include "sim/amiga/tuned/row_loops.h"

// A sprite, or one half of an attached pair, that can be seen in the strip.
typedef struct {
    pf_sprite_row row; // all but its planes
    int channel;
    bool attached;
    uint16_t visible; // its columns that the window allows
} pf_scanned_sprite;

// A zeroed scanner is ready.
typedef struct {
    const pf_strip *strip;
    const pf_row_loops *loops;
    pf_planar planar;
    bool covers, direct; // the planes cover the screen; and are read where they lie
    int sprite_count;
    pf_scanned_sprite sprites[PF_SPRITE_CHANNELS]; // from the back
    unsigned sprite_blocks;
    uint16_t changed[PF_SCREEN_HEIGHT];
    pf_chunky line;
} pf_scanner;

// Starts on a strip.
void pf_scanner_start(pf_scanner *scanner, const pf_strip *strip);

// Brings the line up to a row, the next in turn, for which pf_scanner_changes is not 0.
void pf_scanner_read(pf_scanner *scanner, int row);

// Paints a row that colour tables cannot, as 12-bit colours.
void pf_scanner_colours(pf_scanner *scanner, int row, uint16_t colours[PF_SCREEN_WIDTH]);

// The blocks in which a row may differ from the one above.
static inline unsigned pf_scanner_changes(const pf_scanner *scanner, int row) {
    return scanner->changed[row] | scanner->sprite_blocks;
}

// Whether one table gives the colour of every pixel in a strip.
static inline bool pf_strip_has_table(const pf_strip *strip) {
    return !strip->colours && !strip->change_count;
}
