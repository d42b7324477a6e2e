// Writes a frame's bands and colour changes as a Copper list. Whatever the row above still needs
// is changed in the gap between two rows, which has time for about 19 MOVEs.
#include "sim/amiga/kit/canvas.h"
#include "sim/amiga/kit/list_writer.h"

enum {
    WAIT_INSTRUCTIONS = 2,
    BAND_INSTRUCTIONS = 2 * WAIT_INSTRUCTIONS + 5 + 2 * PF_MAX_PLANES,
    SPRITE_INSTRUCTIONS = WAIT_INSTRUCTIONS + 4,
    FEW_CHANGES = 10, // so many are made in time from the start of their line, with a sprite's
    // The clocks at which a MOVE starts, to write...
    AT_LINE_START = 0x02,
    AT_LEFT_EDGE = 0x3E,    // a colour that shows from column 0
    PAST_FETCH = 0xD6,      // once the planes have been fetched
    PAST_RIGHT_EDGE = 0xDE, // once they have been shown
};

typedef uint64_t row_set[PF_ROW_SET_WORDS];

// What a band needs in the registers.
typedef struct {
    int planes;
    uint32_t pointer[PF_MAX_PLANES];
    uint16_t modulo[2], control[3];
} band_registers;

typedef struct {
    pf_list_writer list;
    pf_canvas *canvas;
    bool scrolls;
    uint16_t control[3];            // BPLCON0 to 2, as the list has left them
    const pf_sprite_object *object; // the present or next one on the fed channel
} writer;

// The row of a layer's bitmap that shows at row y of the screen.
static int layer_row(const pf_band *band, const pf_layer *layer, int y) {
    int height = layer->bitmap->height;
    int64_t row = (int64_t)layer->y + y - band->top;
    return (int)(row >= 0 && row < height ? row : (row % height + height) % height);
}

// Gives a layer every `step`th plane, from `plane`.
static void add_layer(band_registers *wanted, const pf_layer *layer, int row, bool scrolls,
                      int plane, int step) {
    const pf_bitmap *bitmap = layer->bitmap;
    int x = (int)pf_clamp(layer->x, 0, bitmap->width - PF_SCREEN_WIDTH);
    int early_bytes = scrolls ? 2 : 0;
    uint32_t address = bitmap->address + pf_bitmap_offset(bitmap, x + 15, row) - early_bytes;
    for (int parity = plane; parity < 2; parity += step) {
        wanted->modulo[parity] =
            (uint16_t)(bitmap->planes * bitmap->row_bytes - PF_SCREEN_WIDTH / 8 - early_bytes);
        wanted->control[1] |= (-x & 15) << 4 * parity;
    }
    for (int i = 0; i < bitmap->planes; i++, plane += step, address += bitmap->row_bytes)
        wanted->pointer[plane] = address;
    wanted->planes += bitmap->planes;
}

static uint16_t priorities(const pf_band *band) {
    unsigned front = band->sprites == PF_SPRITES_IN_FRONT ? PF_BPL_BEHIND_SPRITES : 0;
    unsigned rear = band->sprites == PF_SPRITES_BEHIND ? 0 : PF_BPL_BEHIND_SPRITES;
    if (!band->second.bitmap)
        return (uint16_t)(front << 3);
    return (uint16_t)(band->second_in_front ? PF_BPL_PF2PRI | front << 3 | rear
                                            : rear << 3 | front);
}

// The registers for whichever band shows at row y; all 0 if none does.
static band_registers band_at(const writer *self, int y) {
    const pf_canvas *canvas = self->canvas;
    const pf_band *band = NULL;
    for (const pf_band *next = canvas->bands; next < canvas->bands + canvas->band_count; next++)
        if (y >= next->top && y - next->top < next->height)
            band = next;
    band_registers wanted = {0};
    if (!band)
        return wanted;
    bool dual = band->second.bitmap;
    add_layer(&wanted, &band->first, layer_row(band, &band->first, y), self->scrolls, 0, 1 + dual);
    if (dual)
        add_layer(&wanted, &band->second, layer_row(band, &band->second, y), self->scrolls, 1, 2);
    wanted.control[0] = (uint16_t)(wanted.planes << PF_BPL_COUNT_SHIFT | (dual ? PF_BPL_DUAL : 0));
    wanted.control[2] = priorities(band);
    return wanted;
}

static void put_pointers(writer *self, const band_registers *wanted, int first, int end) {
    for (int plane = first; plane < end; plane++)
        pf_list_point(&self->list, PF_BPL1PT + 4 * plane, wanted->pointer[plane]);
}

static void put_control(writer *self, const band_registers *wanted, int index) {
    if (self->control[index] != wanted->control[index])
        pf_list_move(&self->list, PF_BPLCON0 + 2 * index, wanted->control[index]);
    self->control[index] = wanted->control[index];
}

// The modulos, and the pointers that the row above does not use, are written while it is drawn.
static void put_band(writer *self, int y) {
    pf_list_writer *list = &self->list;
    const band_registers wanted = band_at(self, y);
    int shared = (int)pf_min(pf_fetch_planes(list->mode), wanted.planes), first = shared > 0;
    if (y > 0)
        pf_list_wait(list, pf_list_time(y - 1, AT_LINE_START));
    for (int parity = 0; parity < 2; parity++)
        pf_list_move(list, PF_BPL1MOD + 2 * parity, wanted.modulo[parity]);
    put_pointers(self, &wanted, shared, wanted.planes);
    pf_list_expect_mode(list, y, wanted.control[0]);
    if (y > 0)
        pf_list_wait(list, pf_list_time(y - 1, shared ? PAST_FETCH : PAST_RIGHT_EDGE));
    put_pointers(self, &wanted, 0, first); // which lasts until the right edge
    put_control(self, &wanted, 0);
    put_control(self, &wanted, 1);
    put_pointers(self, &wanted, first, shared);
    if (list->time > pf_list_time(y, list->span.start))
        pf_canvas_fault(self->canvas, "the Copper has no time to change the band: the row above it "
                                      "has too many colour changes");
    put_control(self, &wanted, 2);
}

static const pf_sprite_object *next_fed(const pf_canvas *canvas, const pf_sprite_object *object) {
    for (; object < canvas->sprites + canvas->sprite_count; object++)
        if (object->channel == PF_FED_CHANNEL)
            return object;
    return NULL;
}

static uint16_t sprite_word(const writer *self, const pf_sprite_object *object, int y, int plane) {
    return pf_chips_peek(self->list.chips, object->image + (y - object->y) * object->row_bytes +
                                               plane * object->plane_bytes);
}

static bool sprite_changes(const writer *self, const pf_sprite_object *object, int y, int plane) {
    return y == object->y ||
           sprite_word(self, object, y, plane) != sprite_word(self, object, y - 1, plane);
}

// Writes a row of the channel that DMA cannot feed. A write to CTL hides it, and one to DATA shows
// it.
static void put_sprite(writer *self, int y) {
    enum { REGISTERS = 8 * PF_FED_CHANNEL };
    const pf_sprite_object *object = self->object;
    unsigned x = object->x + PF_SCREEN_FIRST_X - 1;
    bool ends = y == object->y + object->height;
    if (y == object->y)
        pf_list_move(&self->list, PF_SPR0POS + REGISTERS, x >> 1 & 0xFF);
    if (y == object->y || ends)
        pf_list_move(&self->list, PF_SPR0CTL + REGISTERS, x & 1);
    for (int plane = 0; plane < 2 && !ends; plane++)
        if (sprite_changes(self, object, y, plane))
            pf_list_move(&self->list, PF_SPR0DATA + REGISTERS + 2 * plane,
                         sprite_word(self, object, y, plane));
    if (ends)
        self->object = next_fed(self->canvas, object + 1);
}

static void put_colours(writer *self, const pf_row_plan *plan, int y) {
    const pf_colour_change *changes = self->canvas->changes, *change = &changes[plan->first];
    for (int i = 0; i < plan->count; i++, change = &changes[change->next])
        pf_list_move(&self->list, PF_COLOR00 + 2 * change->index, change->colour);
    if (plan->along_count)
        pf_list_wait(&self->list, pf_list_time(y, AT_LEFT_EDGE + plan->along_x / 4 * 2));
    change = &changes[plan->along_first];
    for (int i = 0; i < plan->along_count; i++, change++)
        pf_list_move(&self->list, PF_COLOR00 + 2 * change->index, change->colour);
}

static void put_row(writer *self, int y, bool band, bool sprite, bool colours) {
    const pf_row_plan *plan = &self->canvas->rows[y];
    int changes = colours ? plan->count : 0;
    if (band)
        put_band(self, y);
    if (changes > FEW_CHANGES || (band && y > 0))
        pf_list_wait(&self->list, pf_list_time(y - 1, PAST_RIGHT_EDGE));
    else if (changes || sprite)
        pf_list_wait(&self->list, pf_list_time(y, AT_LINE_START));
    if (sprite)
        put_sprite(self, y);
    if (colours)
        put_colours(self, plan, y);
}

static void mark(row_set rows, int64_t y) {
    if (y >= 0 && y < PF_SCREEN_HEIGHT)
        rows[y / 64] |= UINT64_C(1) << y % 64;
}

static size_t count_rows(const row_set rows) {
    size_t count = 0;
    for (int word = 0; word < PF_ROW_SET_WORDS; word++)
        count += rows[word] ? __builtin_popcountll(rows[word]) : 0;
    return count;
}

static void mark_wraps(row_set rows, const pf_band *band, const pf_layer *layer) {
    if (!layer->bitmap)
        return;
    int top = (int)pf_clamp(band->top, 0, PF_SCREEN_HEIGHT), height = layer->bitmap->height;
    int bottom = (int)pf_min((int64_t)band->top + band->height, PF_SCREEN_HEIGHT);
    for (int y = top + height - layer_row(band, layer, top); y < bottom; y += height)
        mark(rows, y);
}

static void mark_bands(row_set rows, const pf_canvas *canvas) {
    for (const pf_band *band = canvas->bands; band < canvas->bands + canvas->band_count; band++) {
        mark(rows, pf_max(band->top, 0));
        mark(rows, (int64_t)band->top + band->height);
        mark_wraps(rows, band, &band->first);
        mark_wraps(rows, band, &band->second);
    }
}

static void mark_sprites(row_set rows, const writer *self) {
    for (const pf_sprite_object *object = self->object; object;
         object = next_fed(self->canvas, object + 1)) {
        for (int y = object->y; y < object->y + object->height; y++)
            if (sprite_changes(self, object, y, 0) || sprite_changes(self, object, y, 1))
                mark(rows, y);
        mark(rows, object->y + object->height);
    }
}

void pf_canvas_write_copper_list(pf_canvas *canvas) {
    pf_chips *chips = &canvas->chips;
    writer self = {{chips}, canvas, pf_canvas_scrolls(canvas)};
    self.object = self.scrolls ? next_fed(canvas, canvas->sprites) : NULL;
    row_set bands = {0}, sprites = {0};
    const uint64_t *colours = canvas->colour_rows;
    mark_bands(bands, canvas);
    mark_sprites(sprites, &self);
    size_t instructions = 1 + (size_t)canvas->change_count +
                          (BAND_INSTRUCTIONS + WAIT_INSTRUCTIONS) * count_rows(bands) +
                          SPRITE_INSTRUCTIONS * count_rows(sprites) +
                          2 * WAIT_INSTRUCTIONS * count_rows(colours);
    self.list.address = pf_canvas_take(canvas, instructions * PF_INSTRUCTION_BYTES, false);
    if (!self.list.address)
        return;

    pf_registers *reg = &chips->reg;
    reg->diwstrt = PF_STANDARD_DIWSTRT;
    reg->diwstop = PF_STANDARD_DIWSTOP;
    reg->ddfstrt = self.scrolls ? PF_SCROLLING_DDFSTRT : PF_STANDARD_DDFSTRT;
    reg->ddfstop = PF_STANDARD_DDFSTOP;
    reg->copper_list[0] = self.list.address;
    reg->dmacon |= PF_DMA_PLANES | PF_DMA_COPPER;
    self.list.span = pf_fetch_span_of(reg);
    for (int word = 0; word < PF_ROW_SET_WORDS; word++) {
        for (uint64_t rest = bands[word] | sprites[word] | colours[word]; rest; rest &= rest - 1) {
            uint64_t bit = rest & -rest;
            put_row(&self, 64 * word + __builtin_ctzll(rest), bands[word] & bit,
                    sprites[word] & bit, colours[word] & bit);
        }
    }
    pf_list_put(&self.list, 0xFFFF, 0xFFFE);
}

void pf_canvas_write_opening(pf_canvas *canvas) {
    pf_registers *reg = &canvas->chips.reg;
    pf_list_writer list = {&canvas->chips};
    for (unsigned offset = PF_BPLCON0; offset <= PF_BPLCON2; offset += 2)
        pf_list_move(&list, offset, 0);
    for (int index = 0; index < PF_COLOUR_REGISTERS; index++)
        pf_list_move(&list, PF_COLOR00 + 2 * index, reg->colour[index]);
    for (int channel = 0; channel < PF_SPRITE_CHANNELS; channel++)
        pf_list_point(&list, PF_SPR0PT + 4 * channel, reg->sprite[channel].pointer);
    pf_list_move(&list, PF_COPJMP2, 0);
    reg->copper_list[1] = reg->copper_list[0];
    reg->copper_list[0] = 0;
}
