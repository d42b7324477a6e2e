// What a frame costs the machine: who has each slot of the bus, and how much chip RAM is in use.
#pragma once

#include "sim/amiga/copper.h"

typedef enum {
    PF_BUS_FREE, // for the processor, which the model lacks
    PF_BUS_REFRESH,
    PF_BUS_SPRITES,
    PF_BUS_PLANES,
    PF_BUS_COPPER,
    PF_BUS_BLITTER, // with the slots in which it only works, as it needs them to be free
    PF_BUS_USERS,
} pf_bus_user;

enum {
    PF_FRAME_SLOTS = PF_FRAME_LINES * PF_LINE_CLOCKS,
    PF_BUDGET_WIDTH = 720, // of its picture
    PF_BUDGET_HEIGHT = 688,
};

// A zeroed budget is empty.
typedef struct {
    uint8_t slots[PF_FRAME_LINES][PF_LINE_CLOCKS]; // each is a pf_bus_user
    uint64_t late_slots;                           // of the blitter's, those that did not fit
    uint8_t used[PF_CHIP_BYTES / 16];              // a bit for each word of chip RAM
} pf_budget;

// Notes that a word of chip RAM is in use. The budget may be NULL.
static inline void pf_budget_touch(pf_budget *budget, uint32_t address) {
    if (budget)
        budget->used[(address & PF_ADDRESS_MASK) / 16] |= 1U << address / 2 % 8;
}

// Gives the first free slots to the blits that drew the frame. A game draws one frame while it
// shows another, so this is where they would run.
void pf_budget_add_blits(pf_budget *budget, uint64_t slots);

// The slots that a user has, or needs.
uint64_t pf_budget_slots(const pf_budget *budget, pf_bus_user user);

// The same, as a percentage of a frame's.
double pf_budget_percent(const pf_budget *budget, pf_bus_user user);

// A user's name, such as "planes".
const char *pf_budget_name(pf_bus_user user);

// The bytes of chip RAM in use.
int pf_budget_bytes(const pf_budget *budget);

// Draws the slots by line and clock, with a key, at 3 bytes a pixel.
void pf_budget_draw(const pf_budget *budget, uint8_t *rgb);
