// A frame's beginning and end, chip RAM, and the cache.
#include "sim/amiga/kit/canvas.h"

#include <string.h>

#include "sim/amiga/blitter.h"

enum {
    MARGIN_BYTES =
        256, // at each end of chip RAM: fetches and blits overshoot, and the opening fits
    SLOT_MASK = (1 << PF_CACHE_SLOT_BITS) - 1,
    CHANNELS_WHEN_SCROLLING = 0x7F,
};

void pf_canvas_begin(pf_canvas *canvas) {
    canvas->frame_end = MARGIN_BYTES;
    canvas->fault = NULL;
    canvas->full = false;
    canvas->bitmap_count = canvas->band_count = canvas->change_count = canvas->sprite_count = 0;
    canvas->dropped_sprites = 0;
    canvas->blit_slots = 0;
    canvas->nothing = (pf_bitmap){.canvas = canvas};
    pf_sprite_clip(canvas, 0, PF_SCREEN_HEIGHT);
    memset(canvas->colour_rows, 0, sizeof canvas->colour_rows);
    pf_chips_reset(&canvas->chips);
    pf_chips_write(&canvas->chips, PF_DMACON, PF_DMA_SET | PF_DMA_MASTER | PF_DMA_BLITTER);
}

static void load_sprites(pf_canvas *canvas) {
    bool scrolls = pf_canvas_scrolls(canvas);
    canvas->dropped_sprites = pf_multiplexer_assign(canvas->sprites, canvas->sprite_count,
                                                    scrolls ? CHANNELS_WHEN_SCROLLING : 0xFF);
    uint32_t lists =
        pf_canvas_take(canvas, pf_multiplexer_bytes(canvas->sprites, canvas->sprite_count), false);
    if (!lists)
        return;
    pf_multiplexer_load(&canvas->chips, canvas->sprites, canvas->sprite_count,
                        scrolls ? PF_FED_CHANNEL : PF_SPRITE_CHANNELS, lists);
    pf_chips_write(&canvas->chips, PF_DMACON, PF_DMA_SET | PF_DMA_SPRITES);
}

static void run_out(pf_canvas *canvas, const char *fault) {
    canvas->full = true;
    pf_canvas_fault(canvas, fault);
}

void pf_canvas_end(pf_canvas *canvas) {
    if (canvas->sprite_count)
        load_sprites(canvas);
    pf_canvas_write_copper_list(canvas);
    if (canvas->chips.reg.blitter.dropped)
        run_out(canvas, "the frame blits more than 4 million words");
}

void pf_canvas_forget(pf_canvas *canvas) {
    canvas->cache_start = PF_CHIP_BYTES - MARGIN_BYTES;
    canvas->cached_count = 0;
    memset(canvas->slots, 0, sizeof canvas->slots);
}

void pf_canvas_fault(pf_canvas *canvas, const char *fault) {
    if (!canvas->fault)
        canvas->fault = fault;
}

uint32_t pf_canvas_take(pf_canvas *canvas, size_t bytes, bool cached) {
    bytes += 8; // a blit may pass over the word after its last
    if (bytes > canvas->cache_start - canvas->frame_end) {
        run_out(canvas, "the frame needs more than 512 KB of chip RAM");
        return 0;
    }
    if (cached)
        return canvas->cache_start -= (uint32_t)bytes;
    canvas->frame_end += (uint32_t)bytes;
    return canvas->frame_end - (uint32_t)bytes;
}

// The slot that holds a key, or the empty one where it would go.
static uint16_t *slot_of(pf_canvas *canvas, pf_cache_key key) {
    uint64_t mixed = key.owner * 0x9E3779B97F4A7C15U + key.detail * 0xBF58476D1CE4E5B9U +
                     key.form * 0x94D049BB133111EBU;
    for (uint64_t at = mixed >> (64 - PF_CACHE_SLOT_BITS);; at = (at + 1) & SLOT_MASK) {
        uint16_t *slot = &canvas->slots[at];
        if (!*slot)
            return slot;
        const pf_cache_key *held = &canvas->cached[*slot - 1].key;
        if (held->owner == key.owner && held->detail == key.detail && held->form == key.form)
            return slot;
    }
}

pf_cached *pf_canvas_find(pf_canvas *canvas, pf_cache_key key) {
    uint16_t slot = *slot_of(canvas, key);
    return slot ? &canvas->cached[slot - 1] : NULL;
}

static size_t size_of(const pf_bitmap *bitmap) {
    return (size_t)bitmap->row_bytes * bitmap->planes * bitmap->height;
}

// Clears or copies a bitmap's worth of memory, with blits as wide as they come.
static void blit_whole(const pf_bitmap *like, uint32_t to, uint32_t from) {
    pf_canvas *canvas = like->canvas;
    pf_blitter *blitter = &canvas->chips.reg.blitter;
    int words = (int)(size_of(like) / 2);
    blitter->con0 = PF_BLIT_USE_D | (from ? PF_BLIT_USE_A | PF_MINTERM_COPY_A : PF_MINTERM_CLEAR);
    blitter->con1 = 0;
    blitter->first_mask = blitter->last_mask = 0xFFFF;
    blitter->pointer[PF_CHANNEL_A] = from;
    blitter->pointer[PF_CHANNEL_D] = to;
    blitter->modulo[PF_CHANNEL_A] = blitter->modulo[PF_CHANNEL_D] = 0;
    pf_canvas_start_blit(canvas, PF_MAX_BLIT_WORDS, words / PF_MAX_BLIT_WORDS);
    if (words % PF_MAX_BLIT_WORDS)
        pf_canvas_start_blit(canvas, words % PF_MAX_BLIT_WORDS, 1);
}

// Finds memory for a bitmap, and fills it with 0 or from the address `from`.
static bool make(pf_canvas *canvas, pf_bitmap *bitmap, int width, int height, int planes,
                 bool cached, uint32_t from) {
    if (width < 1 || width > PF_MAX_BITMAP_WIDTH || height < 1 || height > PF_MAX_BITMAP_HEIGHT ||
        planes < 1 || planes > PF_MAX_PLANES) {
        pf_canvas_fault(canvas, "a bitmap must be 1 to 8192 by 1 to 1024, with 1 to 6 planes");
        return false;
    }
    *bitmap = (pf_bitmap){canvas, width, height, planes, .row_bytes = (width + 15) / 16 * 2};
    pf_bitmap_unclip(bitmap);
    bitmap->address = pf_canvas_take(canvas, size_of(bitmap), cached);
    if (bitmap->address)
        blit_whole(bitmap, bitmap->address, from);
    return bitmap->address;
}

pf_cached *pf_canvas_add(pf_canvas *canvas, pf_cache_key key, int width, int height, int planes) {
    if (canvas->cached_count == PF_MAX_CACHED) {
        run_out(canvas, "the frame needs more than 4096 cached bitmaps");
        return NULL;
    }
    pf_cached *entry = &canvas->cached[canvas->cached_count];
    *entry = (pf_cached){.key = key};
    if (!make(canvas, &entry->bitmap, width, height, planes, true, 0))
        return NULL;
    *slot_of(canvas, key) = (uint16_t)++canvas->cached_count;
    return entry;
}

bool pf_canvas_add_mask(pf_bitmap *bitmap) {
    pf_canvas *canvas = bitmap->canvas;
    bitmap->mask = pf_canvas_take(canvas, size_of(bitmap), bitmap->address >= canvas->cache_start);
    if (bitmap->mask)
        blit_whole(bitmap, bitmap->mask, 0);
    return bitmap->mask;
}

static pf_bitmap *scratch(pf_canvas *canvas, int width, int height, int planes, uint32_t from) {
    if (canvas->bitmap_count == PF_MAX_FRAME_BITMAPS) {
        run_out(canvas, "the frame has more than 64 bitmaps");
        return &canvas->nothing;
    }
    pf_bitmap *bitmap = &canvas->bitmaps[canvas->bitmap_count++];
    return make(canvas, bitmap, width, height, planes, false, from) ? bitmap : &canvas->nothing;
}

pf_bitmap *pf_bitmap_new(pf_canvas *canvas, int width, int height, int planes) {
    return scratch(canvas, width, height, planes, 0);
}

pf_bitmap *pf_bitmap_copy(const pf_bitmap *original) {
    return scratch(original->canvas, original->width, original->height, original->planes,
                   original->address);
}

const pf_bitmap *pf_bitmap_cached(pf_canvas *canvas, pf_painter *paint, uint64_t key, int width,
                                  int height, int planes) {
    pf_cache_key name = {(uintptr_t)paint, key,
                         (uint64_t)width << 32 | (uint64_t)height << 8 | (uint64_t)planes};
    pf_cached *entry = pf_canvas_find(canvas, name);
    if (entry)
        return &entry->bitmap;
    entry = pf_canvas_add(canvas, name, width, height, planes);
    if (!entry)
        return &canvas->nothing;
    paint(&entry->bitmap, key);
    pf_bitmap_unclip(&entry->bitmap);
    return &entry->bitmap;
}

void pf_bitmap_clip(pf_bitmap *bitmap, int x, int y, int width, int height) {
    pf_bitmap_unclip(bitmap);
    bitmap->clip = pf_box_meet(bitmap->clip, (pf_box){x, y, width, height});
}

void pf_bitmap_unclip(pf_bitmap *bitmap) {
    bitmap->clip = (pf_box){0, 0, bitmap->width, bitmap->height};
}

int pf_bitmap_pixel(const pf_bitmap *bitmap, int x, int y) {
    if (!pf_box_holds((pf_box){0, 0, bitmap->width, bitmap->height}, x, y))
        return 0;
    uint32_t address = bitmap->address + pf_bitmap_offset(bitmap, x, y);
    int colour = 0;
    for (int plane = 0; plane < bitmap->planes; plane++, address += bitmap->row_bytes)
        colour |= (pf_chips_peek(&bitmap->canvas->chips, address) >> (15 - x % 16) & 1) << plane;
    return colour;
}
