// The machine that all three games are drawn as. From the top: a sign, the reels between two
// meters, a line of news, three readouts, and a table of what pays.
#pragma once

#include "sim/slots/roll.h"
#include "sim/slots/symbols.h"

typedef enum { PF_CABINET_SLOTS, PF_CABINET_DOUBLE_DARE, PF_CABINET_TAKE_IT } pf_cabinet;

// Opens the screen with the empty machine.
pf_bitmap *pf_cabinet_open(pf_canvas *canvas, pf_cabinet cabinet);

// Draws the reels. `lit` has a bit for each window that is framed in `colour`.
void pf_cabinet_reels(pf_bitmap *screen, const uint8_t reels[PF_REELS], unsigned lit,
                      pf_paint colour);

// Draws the reels in motion.
void pf_cabinet_roll(pf_bitmap *screen, const pf_roll *roll);

// Fills the meter on side 0, the left, or side 1. It is full at `full`.
void pf_cabinet_meter(pf_bitmap *screen, int side, int64_t value, int64_t full, pf_paint colour);

// Writes the line of news.
void pf_cabinet_news(pf_bitmap *screen, pf_paint colour, const char *text);

// Labels readout 0, 1 or 2, and returns the box that is left for its contents.
pf_box pf_cabinet_readout(pf_bitmap *screen, int index, const char *label, pf_paint colour,
                          bool lit);

// Writes a number as large as fits in such a box.
void pf_cabinet_number(pf_bitmap *screen, pf_box box, int64_t value, pf_paint colour);

// An entry in the table, which has two rows.
typedef struct {
    uint8_t symbols[PF_REELS];
    bool lit;
    char pays[16];
    const char *note; // optional: what the symbols are an example of
} pf_cabinet_entry;

// Draws the table, column by column, over a footnote.
void pf_cabinet_table(pf_bitmap *screen, const pf_cabinet_entry *entries, int count,
                      const char *footnote);
