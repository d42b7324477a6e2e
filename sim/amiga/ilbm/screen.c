// Works out a screen's window and fetch, and counts the slots that they leave to the Copper.
#include "sim/amiga/ilbm/screen.h"

#include "sim/amiga/fetch.h"

enum { MOVE_SLOTS = 2, WAIT_SLOTS = 4 };

// The overscan's last row is a short field's last line, on which no planes are fetched.
static bool fits(const pf_ilbm *picture, pf_frame_format format) {
    int rows = pf_frame_height(format) - (format.overscan && format.interlaced);
    return picture->width <= pf_frame_width(format) && picture->height <= rows;
}

// Overscan takes the time between lines, so it is not for a picture that changes its palette there.
static pf_frame_format format_for(const pf_ilbm *picture) {
    pf_frame_format standard = {.hires = picture->hires, .interlaced = picture->interlaced};
    pf_frame_format overscan = standard;
    overscan.overscan = true;
    return !fits(picture, standard) && fits(picture, overscan) && !picture->changes ? overscan
                                                                                    : standard;
}

static uint16_t mode_bits(const pf_ilbm *picture) {
    return (picture->hires ? PF_BPL_HIRES : 0) | (picture->interlaced ? PF_BPL_INTERLACE : 0) |
           (picture->mode == PF_ILBM_HAM ? PF_BPL_HAM : 0) |
           (picture->mode == PF_ILBM_DUAL ? PF_BPL_DUAL : 0);
}

pf_ilbm_screen pf_ilbm_screen_for(const pf_ilbm *picture) {
    pf_frame_format format = format_for(picture);
    int x = format.overscan ? PF_OVERSCAN_FIRST_X : PF_SCREEN_FIRST_X;
    int line = format.overscan ? PF_OVERSCAN_FIRST_LINE : PF_SCREEN_FIRST_LINE;
    int width = pf_frame_width(format) >> format.hires;
    int lines = pf_frame_height(format) >> format.interlaced;

    // A word takes `period` clocks to fetch and shows a pixel later; scrolling makes up the rest.
    int period = PF_BLOCK_CLOCKS >> format.hires;
    int start = (x - 1) / 2 / period * period - period, delay = (x - 1) % (2 * period);
    int blocks = (width + 15) / 16;
    // HAM needs a sixth plane to carry red and green from one screenful to the next.
    int planes = picture->mode == PF_ILBM_HAM ? PF_MAX_PLANES : picture->planes;
    return (pf_ilbm_screen){
        .format = format,
        .planes = planes,
        .fields = 1 + format.interlaced,
        .bplcon0 = planes << PF_BPL_COUNT_SHIFT | mode_bits(picture),
        .bplcon1 = delay * 0x11,
        .diwstrt = line << 8 | x,
        .diwstop = (uint16_t)((line + lines) << 8 | ((x + width) & 0xFF)),
        .ddfstrt = start,
        .ddfstop = start + (blocks - 1) * PF_BLOCK_CLOCKS,
        .fetched_bytes = 2 * blocks << format.hires,
    };
}

static int copper_slots(const pf_ilbm_screen *screen, int from, int to) {
    pf_fetch_span fetch = {screen->ddfstrt, screen->ddfstop + PF_BLOCK_CLOCKS};
    int slots = 0;
    for (int clock = from; clock < to; clock++)
        slots += pf_fetch_copper_slot(fetch, screen->bplcon0, clock) == clock;
    return slots;
}

// The MOVEs must be made by the time that the window opens, and the next WAIT must then be ready,
// which is the harder part where the planes take every slot.
int pf_ilbm_copper_budget(const pf_ilbm_screen *screen) {
    int unseen = copper_slots(screen, PF_ILBM_CHANGES_AT, PF_LINE_CLOCKS) +
                 copper_slots(screen, 0, PF_SCREEN_FIRST_X / 2 + 1);
    int spare = copper_slots(screen, 0, PF_LINE_CLOCKS) - WAIT_SLOTS;
    return (int)pf_min(unseen, spare) / MOVE_SLOTS;
}
