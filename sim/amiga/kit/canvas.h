// Inside the kit: what a frame has asked for so far, and how chip RAM is shared out. The frame's
// own memory grows up from the bottom, and the cache down from the top.
#pragma once

#include "sim/amiga/kit.h"
#include "sim/amiga/multiplexer.h"

enum {
    PF_MAX_FRAME_BITMAPS = 64,
    PF_MAX_CACHED = 4096,
    PF_CACHE_SLOT_BITS = 13,
    PF_MAX_COLOUR_CHANGES = 16384,
    PF_FED_CHANNEL = 6, // a scrolling fetch takes half of its slots, so the Copper feeds it
    PF_ROW_SET_WORDS = PF_SCREEN_HEIGHT / 64,
};

// Names a cached bitmap. `owner` is the address of the art, font or painter that it came from.
typedef struct {
    uint64_t owner, detail, form;
} pf_cache_key;

typedef struct {
    pf_bitmap bitmap;
    pf_cache_key key;
    unsigned colour_bits; // the OR of art's colours
} pf_cached;

typedef struct {
    uint16_t index, colour, next;
} pf_colour_change;

// What the Copper does for a row: a chain of changes before it, and a run of changes along it.
typedef struct {
    uint16_t first, last, count;
    uint16_t along_first, along_count;
    int16_t along_x;
} pf_row_plan;

struct pf_canvas {
    uint32_t frame_end, cache_start;
    const char *fault;
    bool full, counts_slots;
    uint64_t blit_slots; // of the bus, that the frame's blits would take; if they are counted
    int bitmap_count, band_count, change_count, sprite_count, cached_count, dropped_sprites;
    int sprite_top, sprite_bottom;
    uint64_t colour_rows[PF_ROW_SET_WORDS]; // a bit for each row whose plan is in use
    pf_bitmap nothing;                      // stands in for a bitmap that could not be had
    pf_bitmap bitmaps[PF_MAX_FRAME_BITMAPS];
    pf_band bands[PF_MAX_BANDS];
    pf_row_plan rows[PF_SCREEN_HEIGHT];
    pf_colour_change changes[PF_MAX_COLOUR_CHANGES];
    pf_sprite_object sprites[PF_MAX_SPRITE_OBJECTS];
    uint16_t slots[1 << PF_CACHE_SLOT_BITS]; // a hash table of 1 + an index into `cached`
    pf_cached cached[PF_MAX_CACHED];
    pf_chips chips;
};

// Starts a blank frame.
void pf_canvas_begin(pf_canvas *canvas);

// Loads the sprites and the Copper list, so that the chips are ready to run.
void pf_canvas_end(pf_canvas *canvas);

// Empties the cache.
void pf_canvas_forget(pf_canvas *canvas);

// Notes the frame's first fault.
void pf_canvas_fault(pf_canvas *canvas, const char *fault);

// Chip RAM for this frame or for the cache, with anything in it; 0 when there is no room.
uint32_t pf_canvas_take(pf_canvas *canvas, size_t bytes, bool cached);

// The cache's entry for a key, or NULL.
pf_cached *pf_canvas_find(pf_canvas *canvas, pf_cache_key key);

// Adds a blank bitmap to the cache; NULL after a fault.
pf_cached *pf_canvas_add(pf_canvas *canvas, pf_cache_key key, int width, int height, int planes);

// Gives a bitmap a blank mask, which lasts as long as it does; false when there is no room.
bool pf_canvas_add_mask(pf_bitmap *bitmap);

// Writes the frame's Copper list and points the Copper at it.
void pf_canvas_write_copper_list(pf_canvas *canvas);

// Starts the Copper at a list of its own, at address 0, that sets again whatever a frame uses up.
void pf_canvas_write_opening(pf_canvas *canvas);

// Draws a view for a machine that shows it over and over, and counts its blits' slots. The canvas
// is the renderer's.
const pf_canvas *pf_renderer_stand_alone(pf_renderer *renderer, const pf_game *game,
                                         const void *view);

// Whether any band scrolls sideways, which takes an earlier fetch for the whole frame.
bool pf_canvas_scrolls(const pf_canvas *canvas);

// Art in a style and a number of planes, with a mask; NULL after a fault.
const pf_cached *pf_canvas_art(pf_canvas *canvas, const pf_art *art, unsigned style,
                               const uint8_t *colours, int planes);

// Sets a pixel of a blank bitmap, and of its mask.
void pf_canvas_plot_object(const pf_bitmap *bitmap, int x, int y, int colour);

// Blits the part of a box that the clip allows, from `source` at `part` to x, y.
void pf_canvas_blit(pf_bitmap *bitmap, const pf_bitmap *source, pf_box part, int x, int y,
                    unsigned style);

// Starts the blit that the registers describe, in as many parts as its rows need.
void pf_canvas_start_blit(pf_canvas *canvas, int words, int rows);

// What two boxes share. Its width or height is 0 if that is nothing.
static inline pf_box pf_box_meet(pf_box a, pf_box b) {
    int64_t x = pf_max(a.x, b.x), y = pf_max(a.y, b.y);
    int64_t right = pf_min((int64_t)a.x + a.width, (int64_t)b.x + b.width);
    int64_t bottom = pf_min((int64_t)a.y + a.height, (int64_t)b.y + b.height);
    return (pf_box){(int)x, (int)y, (int)pf_max(right - x, 0), (int)pf_max(bottom - y, 0)};
}

// Whether a box holds a pixel.
static inline bool pf_box_holds(pf_box box, int x, int y) {
    return x >= box.x && y >= box.y && x - box.x < box.width && y - box.y < box.height;
}

// How far into a bitmap the word is that holds a pixel's first plane.
static inline uint32_t pf_bitmap_offset(const pf_bitmap *bitmap, int x, int y) {
    return (uint32_t)(y * bitmap->planes * bitmap->row_bytes + 2 * (x >> 4));
}
