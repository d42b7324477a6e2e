#include "sim/amiga/budget.h"

void pf_budget_add_blits(pf_budget *budget, uint64_t slots) {
    for (int line = 0; line < PF_FRAME_LINES; line++) {
        for (int clock = 0; clock < PF_LINE_CLOCKS && slots; clock++) {
            if (budget->slots[line][clock] == PF_BUS_FREE) {
                budget->slots[line][clock] = PF_BUS_BLITTER;
                slots--;
            }
        }
    }
    budget->late_slots += slots;
}

uint64_t pf_budget_slots(const pf_budget *budget, pf_bus_user user) {
    uint64_t count = user == PF_BUS_BLITTER ? budget->late_slots : 0;
    for (int line = 0; line < PF_FRAME_LINES; line++)
        for (int clock = 0; clock < PF_LINE_CLOCKS; clock++)
            count += budget->slots[line][clock] == user;
    return count;
}

double pf_budget_percent(const pf_budget *budget, pf_bus_user user) {
    return 100.0 * (double)pf_budget_slots(budget, user) / PF_FRAME_SLOTS;
}

const char *pf_budget_name(pf_bus_user user) {
    static const char *const names[PF_BUS_USERS] = {"free",   "refresh", "sprites",
                                                    "planes", "copper",  "blitter"};
    return names[user];
}

int pf_budget_bytes(const pf_budget *budget) {
    int words = 0;
    for (size_t i = 0; i < sizeof budget->used; i++)
        words += __builtin_popcount(budget->used[i]);
    return 2 * words;
}
