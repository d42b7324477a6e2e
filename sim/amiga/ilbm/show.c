// Chooses between the chips and direct decoding, and says why.
#include <stdio.h>

#include "sim/amiga/fetch.h"
#include "sim/amiga/ilbm/screen.h"

#define DECODED ", so it was decoded directly"

// Adds a note, and gives true.
PF_PRINTF(2, 3) static bool note(pf_ilbm_report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report->notes[report->note_count++], PF_ILBM_NOTE_SIZE, format, arguments);
    va_end(arguments);
    return true;
}

static bool beyond_the_copper(const pf_ilbm *picture, pf_ilbm_report *report) {
    pf_ilbm_screen screen = pf_ilbm_screen_for(picture);
    int budget = pf_ilbm_copper_budget(&screen);
    for (int y = 0; y < picture->height; y++) {
        int moves = 0;
        for (int index = 0; index < picture->colours; index++)
            moves += pf_ilbm_colour_changes(picture, y, index);
        if (moves > budget)
            return note(report,
                        "its %s changes %d colours before row %d, and the Copper has time for "
                        "%d" DECODED,
                        picture->changes, moves, y + 1, budget);
    }
    return false;
}

static bool beyond_the_chips(const pf_ilbm *picture, pf_ilbm_report *report) {
    if (picture->planes > PF_MAX_PLANES)
        return note(report, "it %s %d planes, and the chips show up to %d" DECODED,
                    picture->mode == PF_ILBM_HAM8 ? "is HAM8 with" : "has", picture->planes,
                    PF_MAX_PLANES);
    if (picture->colours > PF_COLOUR_REGISTERS)
        return note(report, "it has %d free colours, and the chips have %d registers" DECODED,
                    picture->colours, PF_COLOUR_REGISTERS);
    if (picture->later_screen)
        return note(report, "it is for a screen that only later chips make" DECODED);
    if (picture->hires && picture->planes > PF_MAX_HIRES_PLANES)
        return note(report,
                    "it has %d planes, and in high resolution the chips show up to %d" DECODED,
                    picture->planes, PF_MAX_HIRES_PLANES);
    return picture->changes && beyond_the_copper(picture, report);
}

pf_status pf_ilbm_show(const pf_ilbm *picture, pf_path path, uint8_t *rgb, pf_ilbm_report *report,
                       pf_error *error) {
    *report = (pf_ilbm_report){0};
    if (picture->count > 1)
        note(report, "this is the first of its %d %s", picture->count,
             picture->animated ? "frames" : "pictures");
    if (picture->stray_ham)
        note(report,
             "it is marked as HAM, which needs 5 planes and it has %d, so the mark was ignored",
             picture->planes);
    report->through_chips = !beyond_the_chips(picture, report);
    if (report->through_chips)
        return pf_ilbm_view(picture, path, rgb, error);
    pf_ilbm_decode(picture, rgb);
    return PF_OK;
}
