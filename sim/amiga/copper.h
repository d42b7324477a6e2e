// The Copper, which writes registers in step with the beam. Time counts colour clocks, of two
// pixels each, from the start of the frame.
#pragma once

#include "sim/amiga/chips.h"

enum {
    PF_FRAME_LINES = 313,
    PF_LINE_CLOCKS = 228, // 227, rounded up to the Copper's step of 2
    PF_MOVE_CLOCKS = 4,
    PF_WAIT_CLOCKS = 6,
    PF_LINE_DRAWN_AT = 0x40, // a write from this clock on is too late for the start of its line
    PF_MAX_LATE_WRITES = (PF_LINE_CLOCKS - PF_LINE_DRAWN_AT) / PF_MOVE_CLOCKS + 1,
};

typedef struct {
    uint32_t address;
    int time; // when the next instruction starts; past the frame's end once it has stopped
    bool skipping;
} pf_copper;

// A write that came after its line began. A colour shows from screen column x; all else waits.
typedef struct {
    int16_t x;
    uint16_t offset, value;
} pf_late_write;

// The screen column from which a colour shows, when its MOVE starts at this clock of a line.
static inline int pf_copper_column(int clock) {
    return 2 * clock + 4 - PF_SCREEN_FIRST_X;
}

// The Copper at the start of a frame.
pf_copper pf_copper_start(const pf_chips *chips);

// Runs to the end of a line. Early writes are made; late ones are listed, and their count returned.
int pf_copper_run_line(pf_copper *copper, pf_chips *chips, int line,
                       pf_late_write late[PF_MAX_LATE_WRITES]);
