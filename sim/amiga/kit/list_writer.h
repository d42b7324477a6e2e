// Puts instructions in a Copper list, and keeps track of when the Copper will come to them. Time
// counts the Copper's slots from the start of the frame, and rows are the screen's.
#pragma once

#include <endian.h>
#include <string.h>

#include "sim/amiga/fetch.h"

enum {
    PF_LINE_SLOTS = PF_COPPER_LAST_SLOT / 2 + 1,
    PF_INSTRUCTION_BYTES = 4,
    PF_NO_REGISTER = 0x1FE,
    PF_MOVE_SLOTS = 2,
    PF_WAIT_SLOTS = 4,
};

typedef struct {
    pf_chips *chips;
    uint32_t address;
    int time; // of the next instruction, at the earliest
    pf_fetch_span span;
    uint16_t mode, mode_above; // BPLCON0, from the time `mode_from` on and before it
    int mode_from;
    bool crowded; // whether a mode that the Copper may still meet takes its slots
} pf_list_writer;

// The time of a clock on a row.
static inline int pf_list_time(int y, int clock) {
    return (y + PF_SCREEN_FIRST_LINE) * PF_LINE_SLOTS + clock / 2;
}

// The time after so many of the slots that the planes leave, one at a time.
int pf_list_after_crowded(const pf_list_writer *list, int time, int slots);

// The same, quickly where the planes take none.
static inline int pf_list_after(const pf_list_writer *list, int time, int slots) {
    bool free = !list->crowded || (unsigned)time % PF_LINE_SLOTS + slots <= list->span.start / 2U;
    return free ? time + slots : pf_list_after_crowded(list, time, slots);
}

// Notes the mode in which planes are fetched from row y down.
void pf_list_expect_mode(pf_list_writer *list, int y, uint16_t mode);

static inline void pf_list_put(pf_list_writer *list, unsigned first, unsigned second) {
    uint32_t words = htobe32(first << 16 | (second & 0xFFFF));
    memcpy(list->chips->ram + list->address, &words, sizeof words);
    list->address += PF_INSTRUCTION_BYTES;
}

static inline void pf_list_move(pf_list_writer *list, unsigned offset, unsigned value) {
    pf_list_put(list, offset, value);
    list->time = pf_list_after(list, list->time, PF_MOVE_SLOTS);
}

static inline void pf_list_point(pf_list_writer *list, unsigned offset, uint32_t address) {
    pf_list_move(list, offset, address >> 16);
    pf_list_move(list, offset + 2, address);
}

static inline void pf_list_put_wait(pf_list_writer *list, int time) {
    pf_list_put(list, (unsigned)(time / PF_LINE_SLOTS << 8 | time % PF_LINE_SLOTS << 1 | 1),
                0xFFFE);
    int compared = pf_list_after(list, list->time, PF_WAIT_SLOTS - 1);
    list->time = pf_list_after(list, (int)pf_max(compared, time - 1), 1);
    if (list->time >= list->mode_from)
        list->crowded = pf_fetch_crowds_copper(list->mode);
}

// Has the next instruction start at a time, which is not a line's first, or as soon after as it
// can. This takes at most two instructions.
static inline void pf_list_wait(pf_list_writer *list, int time) {
    enum { WRAP = 256 * PF_LINE_SLOTS }; // a WAIT has only 8 bits for the line
    if (time >= WRAP && list->time < WRAP) {
        int earliest_end = pf_list_after(list, list->time, PF_WAIT_SLOTS);
        if (earliest_end < WRAP)
            pf_list_put_wait(list, WRAP - 2);
        else if (earliest_end == WRAP)
            pf_list_move(list, PF_NO_REGISTER, 0);
    }
    if (time - list->time > PF_MOVE_SLOTS)
        pf_list_put_wait(list, time);
    else if (time > list->time)
        pf_list_move(list, PF_NO_REGISTER, 0);
}
