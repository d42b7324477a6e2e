// Checks bands and keeps them for the Copper list.
#include "sim/amiga/kit/canvas.h"

static const char *find_fault(const pf_band *band) {
    const pf_bitmap *first = band->first.bitmap, *second = band->second.bitmap;
    if (!first || first->width < PF_SCREEN_WIDTH || (second && second->width < PF_SCREEN_WIDTH))
        return "a band needs bitmaps that are at least 320 wide";
    if (second && (first->planes > 3 || (unsigned)(first->planes - second->planes) > 1))
        return "a dual playfield must have 3 + 3, 3 + 2, 2 + 2, 2 + 1 or 1 + 1 planes";
    return NULL;
}

void pf_screen_show(pf_canvas *canvas, const pf_band *band) {
    const char *fault =
        canvas->band_count < PF_MAX_BANDS ? find_fault(band) : "the frame has more than 32 bands";
    if (fault) {
        pf_canvas_fault(canvas, fault);
        return;
    }
    pf_band *kept = &canvas->bands[canvas->band_count++];
    *kept = *band;
    if (!kept->height)
        kept->height = PF_SCREEN_HEIGHT - kept->top;
}

static pf_bitmap *show_whole(pf_bitmap *bitmap) {
    pf_screen_show(bitmap->canvas, &(pf_band){.height = bitmap->height, .first = {bitmap}});
    return bitmap;
}

pf_bitmap *pf_screen_open(pf_canvas *canvas, int planes) {
    return show_whole(pf_bitmap_new(canvas, PF_SCREEN_WIDTH, PF_SCREEN_HEIGHT, planes));
}

pf_bitmap *pf_screen_open_copy(const pf_bitmap *backdrop) {
    return show_whole(pf_bitmap_copy(backdrop));
}

bool pf_canvas_scrolls(const pf_canvas *canvas) {
    for (const pf_band *band = canvas->bands; band < canvas->bands + canvas->band_count; band++)
        if (band->first.bitmap->width > PF_SCREEN_WIDTH ||
            (band->second.bitmap && band->second.bitmap->width > PF_SCREEN_WIDTH))
            return true;
    return false;
}
