// Writes a frame's bands and colour changes as a Copper list.
#include "sim/amiga/copper.h"
#include "sim/amiga/kit/canvas.h"

enum {
    INSTRUCTION_BYTES = 4,
    BAND_INSTRUCTIONS = 6 + 2 * PF_MAX_PLANES,
    ROW_WAITS = 2,
    NO_REGISTER = 0x1FE,
    PAST_RIGHT_EDGE = 0xE0,                        // the first clock whose colour is off the screen
    AT_LEFT_EDGE = 0x3E,                           // the last clock whose colour is at column 0
    LAST_SHORT_WAIT = 255 * PF_LINE_CLOCKS + 0xDE, // a WAIT has only 8 bits for the line
};

typedef struct {
    pf_chips *chips;
    uint32_t address;
    int time; // when the Copper will come to the next instruction
    bool scrolls;
} writer;

static void put(writer *list, unsigned first, unsigned second) {
    pf_chips_poke(list->chips, list->address, (uint16_t)first);
    pf_chips_poke(list->chips, list->address + 2, (uint16_t)second);
    list->address += INSTRUCTION_BYTES;
}

static void move(writer *list, unsigned offset, unsigned value) {
    put(list, offset, value);
    list->time += PF_MOVE_CLOCKS;
}

// A time that is nearer than a WAIT takes is reached with a MOVE that does nothing.
static void put_wait(writer *list, int time) {
    if (time - list->time >= PF_WAIT_CLOCKS) {
        put(list, (unsigned)(time / PF_LINE_CLOCKS << 8 | time % PF_LINE_CLOCKS | 1), 0xFFFE);
        list->time = time;
    } else if (time > list->time) {
        move(list, NO_REGISTER, 0);
    }
}

static void wait_for(writer *list, int y, int clock) {
    int time = (y + PF_SCREEN_FIRST_LINE) * PF_LINE_CLOCKS + clock;
    if (time >= 256 * PF_LINE_CLOCKS)
        put_wait(list, LAST_SHORT_WAIT);
    put_wait(list, time);
}

// The row of a layer's bitmap that shows at row y of the screen.
static int layer_row(const pf_band *band, const pf_layer *layer, int y) {
    int height = layer->bitmap->height;
    return (int)((((int64_t)layer->y + y - band->top) % height + height) % height);
}

// Points every `step`th plane, from `plane`, at a layer, and returns the delay for its fine scroll.
static unsigned put_layer(writer *list, const pf_band *band, const pf_layer *layer, int y,
                          int plane, int step) {
    const pf_bitmap *bitmap = layer->bitmap;
    int x = (int)pf_clamp(layer->x, 0, bitmap->width - PF_SCREEN_WIDTH);
    int early_bytes = list->scrolls ? 2 : 0;
    uint32_t address =
        bitmap->address + pf_bitmap_offset(bitmap, x + 15, layer_row(band, layer, y)) - early_bytes;
    int modulo = bitmap->planes * bitmap->row_bytes - PF_SCREEN_WIDTH / 8 - early_bytes;
    for (int parity = plane; parity < 2; parity += step)
        move(list, PF_BPL1MOD + 2 * parity, (unsigned)modulo);
    for (int i = 0; i < bitmap->planes; i++, plane += step, address += bitmap->row_bytes) {
        move(list, PF_BPL1PT + 4 * plane, address >> 16);
        move(list, PF_BPL1PT + 4 * plane + 2, address);
    }
    return -x & 15;
}

static unsigned priorities(const pf_band *band) {
    unsigned front = band->sprites == PF_SPRITES_IN_FRONT ? PF_BPL_BEHIND_SPRITES : 0;
    unsigned rear = band->sprites == PF_SPRITES_BEHIND ? 0 : PF_BPL_BEHIND_SPRITES;
    if (!band->second.bitmap)
        return front << 3;
    return band->second_in_front ? PF_BPL_PF2PRI | front << 3 | rear : rear << 3 | front;
}

// Sets the planes up for whichever band shows at row y, while the row above is being drawn.
static void put_band(writer *list, const pf_canvas *canvas, int y) {
    const pf_band *band = NULL;
    for (const pf_band *next = canvas->bands; next < canvas->bands + canvas->band_count; next++)
        if (y >= next->top && y - next->top < next->height)
            band = next;
    wait_for(list, y - 1, PF_LINE_DRAWN_AT);
    if (!band) {
        move(list, PF_BPLCON0, 0);
        return;
    }
    const pf_bitmap *second = band->second.bitmap;
    unsigned planes = band->first.bitmap->planes + (second ? second->planes : 0);
    unsigned delay = put_layer(list, band, &band->first, y, 0, second ? 2 : 1);
    unsigned second_delay = second ? put_layer(list, band, &band->second, y, 1, 2) : delay;
    move(list, PF_BPLCON0, planes << PF_BPL_COUNT_SHIFT | (second ? PF_BPL_DUAL : 0));
    move(list, PF_BPLCON1, second_delay << 4 | delay);
    move(list, PF_BPLCON2, priorities(band));
}

static void put_colours(writer *list, const pf_canvas *canvas, int y) {
    const pf_row_plan *plan = &canvas->rows[y];
    if (plan->count >= PF_CHANGES_BETWEEN_ROWS)
        wait_for(list, y - 1, PAST_RIGHT_EDGE);
    else if (plan->count)
        wait_for(list, y, 0);
    const pf_colour_change *change = &canvas->changes[plan->first];
    for (int i = 0; i < plan->count; i++, change = &canvas->changes[change->next])
        move(list, PF_COLOR00 + 2 * change->index, change->colour);
    if (plan->along_count)
        wait_for(list, y, AT_LEFT_EDGE + plan->along_x / 4 * 2);
    change = &canvas->changes[plan->along_first];
    for (int i = 0; i < plan->along_count; i++, change++)
        move(list, PF_COLOR00 + 2 * change->index, change->colour);
}

static void mark(uint64_t *rows, int64_t y) {
    if (y >= 0 && y < PF_SCREEN_HEIGHT)
        rows[y / 64] |= UINT64_C(1) << y % 64;
}

static void mark_wraps(uint64_t *rows, const pf_band *band, const pf_layer *layer) {
    if (!layer->bitmap)
        return;
    int top = (int)pf_clamp(band->top, 0, PF_SCREEN_HEIGHT), height = layer->bitmap->height;
    int bottom = (int)pf_min((int64_t)band->top + band->height, PF_SCREEN_HEIGHT);
    for (int y = top + height - layer_row(band, layer, top); y < bottom; y += height)
        mark(rows, y);
}

void pf_canvas_write_copper_list(pf_canvas *canvas) {
    uint64_t band_rows[PF_ROW_SET_WORDS] = {0};
    for (const pf_band *band = canvas->bands; band < canvas->bands + canvas->band_count; band++) {
        mark(band_rows, pf_max(band->top, 0));
        mark(band_rows, (int64_t)band->top + band->height);
        mark_wraps(band_rows, band, &band->first);
        mark_wraps(band_rows, band, &band->second);
    }
    size_t instructions = 3 + (size_t)canvas->change_count;
    for (int word = 0; word < PF_ROW_SET_WORDS; word++)
        instructions += BAND_INSTRUCTIONS * __builtin_popcountll(band_rows[word]) +
                        ROW_WAITS * __builtin_popcountll(canvas->colour_rows[word]);
    pf_chips *chips = &canvas->chips;
    writer list = {chips, pf_canvas_take(canvas, instructions * INSTRUCTION_BYTES, false),
                   .scrolls = pf_canvas_scrolls(canvas)};
    if (!list.address)
        return;

    pf_chips_write(chips, PF_DIWSTRT, PF_STANDARD_DIWSTRT);
    pf_chips_write(chips, PF_DIWSTOP, PF_STANDARD_DIWSTOP);
    pf_chips_write(chips, PF_DDFSTRT, list.scrolls ? PF_SCROLLING_DDFSTRT : PF_STANDARD_DDFSTRT);
    pf_chips_write(chips, PF_DDFSTOP, PF_STANDARD_DDFSTOP);
    pf_chips_write_pointer(chips, PF_COP1LC, list.address);
    pf_chips_write(chips, PF_DMACON, PF_DMA_SET | PF_DMA_PLANES | PF_DMA_COPPER);
    for (int word = 0; word < PF_ROW_SET_WORDS; word++) {
        for (uint64_t rest = band_rows[word] | canvas->colour_rows[word]; rest; rest &= rest - 1) {
            int bit = __builtin_ctzll(rest);
            if (band_rows[word] >> bit & 1)
                put_band(&list, canvas, 64 * word + bit);
            if (canvas->colour_rows[word] >> bit & 1)
                put_colours(&list, canvas, 64 * word + bit);
        }
    }
    put(&list, 0xFFFF, 0xFFFE);
}
