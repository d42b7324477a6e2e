#include "sim/amiga/kit/list_writer.h"

int pf_list_after_crowded(const pf_list_writer *list, int time, int slots) {
    for (; slots > 0; time++) {
        uint16_t mode = time < list->mode_from ? list->mode_above : list->mode;
        int clock = pf_copper_slot_from(2 * (time % PF_LINE_SLOTS));
        slots -= clock == pf_fetch_copper_slot(list->span, mode, clock);
    }
    return time;
}

void pf_list_expect_mode(pf_list_writer *list, int y, uint16_t mode) {
    list->mode_above = list->mode;
    list->mode = mode;
    list->mode_from = pf_list_time(y, 0);
    list->crowded |= pf_fetch_crowds_copper(mode);
}
