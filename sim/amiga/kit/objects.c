// Blitter objects: one blit puts any part of an interleaved bitmap at any pixel of another.
#include "sim/amiga/blitter.h"
#include "sim/amiga/kit/canvas.h"

enum { WIDEST_PIECE = 16 * (PF_MAX_BLIT_WORDS - 2) }; // it may start and end inside a word

__attribute__((noinline)) static void start_parts(pf_canvas *canvas, int words, int rows) {
    for (; rows > 0; rows -= PF_MAX_BLIT_ROWS) {
        pf_blitter_start(&canvas->chips,
                         pf_blitter_size(words, (int)pf_min(rows, PF_MAX_BLIT_ROWS)));
        if (canvas->counts_slots)
            canvas->blit_slots += pf_blitter_slots(&canvas->chips.reg.blitter);
    }
}

void pf_canvas_start_blit(pf_canvas *canvas, int words, int rows) {
    if (rows > 0 && rows <= PF_MAX_BLIT_ROWS && !canvas->counts_slots)
        pf_blitter_start(&canvas->chips, pf_blitter_size(words, rows));
    else
        start_parts(canvas, words, rows);
}

// The channels and minterm for a style. `whole_words` says that there is nothing to shift or mask.
static uint16_t blit_kind(unsigned style, bool whole_words) {
    const uint16_t onto = PF_BLIT_USE_C | PF_BLIT_USE_D;
    if (style & PF_OR)
        return PF_BLIT_USE_A | onto | PF_MINTERM_A_OR_C;
    if (!(style & PF_OPAQUE))
        return PF_BLIT_USE_A | PF_BLIT_USE_B | onto | PF_MINTERM_COOKIE_CUT;
    return whole_words ? PF_BLIT_USE_A | PF_BLIT_USE_D | PF_MINTERM_COPY_A
                       : PF_BLIT_USE_B | onto | PF_MINTERM_COOKIE_CUT;
}

// Blits the left of `part`, and returns how many of its columns that was.
//
// The masks cut the part out before it is shifted. A move to the left is a descending blit. A move
// to the right may spill into one more word, which needs the last mask to blank it; if that mask
// is also needed to cut the right edge, the spill is left for another blit.
static int blit_piece(pf_bitmap *bitmap, const pf_bitmap *source, pf_box part, int x, int y,
                      unsigned style) {
    int widest = (int)pf_min(WIDEST_PIECE, 8 * bitmap->row_bytes - (part.x & 15));
    int width = (int)pf_min(part.width, widest), shift = (x & 15) - (part.x & 15);
    int words = ((part.x & 15) + width + 15) / 16;
    bool spills = (x & 15) + width > 16 * words;
    bool clean_edge =
        ((part.x + width) & 15) == 0 || (part.x + width == source->width && !(style & PF_OPAQUE));
    if (spills && !clean_edge)
        width = 16 * words - (x & 15);
    uint16_t left_mask = 0xFFFF >> (part.x & 15);
    uint16_t right_mask = (uint16_t)(0xFFFFU << (-(part.x + width) & 15));
    if (spills && clean_edge) {
        words++;
        right_mask = 0;
    }

    bool descending = shift < 0;
    int rows = part.height * bitmap->planes;
    uint32_t from = pf_bitmap_offset(source, part.x, part.y);
    uint32_t to = bitmap->address + pf_bitmap_offset(bitmap, x, y);
    if (descending) {
        from += (rows - 1) * source->row_bytes + 2 * (words - 1);
        to += (rows - 1) * bitmap->row_bytes + 2 * (words - 1);
    }
    uint16_t shift_bits = (uint16_t)((descending ? -shift : shift) << PF_BLIT_SHIFT);
    pf_blitter *blitter = &bitmap->canvas->chips.reg.blitter;
    blitter->con0 = shift_bits | blit_kind(style, !shift && (left_mask & right_mask) == 0xFFFF);
    blitter->con1 = shift_bits | (descending ? PF_BLIT_DESCENDING : 0);
    blitter->first_mask = descending ? right_mask : left_mask;
    blitter->last_mask = descending ? left_mask : right_mask;
    blitter->data[PF_CHANNEL_A] = 0xFFFF;
    blitter->pointer[PF_CHANNEL_A] =
        from + (style & (PF_OR | PF_OPAQUE) ? source->address : source->mask);
    blitter->pointer[PF_CHANNEL_B] = from + source->address;
    blitter->pointer[PF_CHANNEL_C] = blitter->pointer[PF_CHANNEL_D] = to;
    blitter->modulo[PF_CHANNEL_A] = blitter->modulo[PF_CHANNEL_B] = source->row_bytes - 2 * words;
    blitter->modulo[PF_CHANNEL_C] = blitter->modulo[PF_CHANNEL_D] = bitmap->row_bytes - 2 * words;
    pf_canvas_start_blit(bitmap->canvas, words, rows);
    return width;
}

// The same for whole words that replace what was there, as tiles do, with nothing to work out.
static void copy_words(pf_bitmap *bitmap, const pf_bitmap *source, pf_box part, int x, int y) {
    pf_blitter *blitter = &bitmap->canvas->chips.reg.blitter;
    int words = part.width / 16;
    blitter->con0 = blit_kind(PF_OPAQUE, true);
    blitter->con1 = 0;
    blitter->first_mask = blitter->last_mask = 0xFFFF;
    blitter->pointer[PF_CHANNEL_A] = source->address + pf_bitmap_offset(source, part.x, part.y);
    blitter->pointer[PF_CHANNEL_D] = bitmap->address + pf_bitmap_offset(bitmap, x, y);
    blitter->modulo[PF_CHANNEL_A] = source->row_bytes - 2 * words;
    blitter->modulo[PF_CHANNEL_D] = bitmap->row_bytes - 2 * words;
    pf_canvas_start_blit(bitmap->canvas, words, part.height * bitmap->planes);
}

void pf_canvas_blit(pf_bitmap *bitmap, const pf_bitmap *source, pf_box part, int x, int y,
                    unsigned style) {
    if (style & PF_CENTRED) {
        x -= part.width / 2;
        y -= part.height / 2;
    }
    pf_box seen = pf_box_meet(bitmap->clip, (pf_box){x, y, part.width, part.height});
    if (!seen.width || !seen.height)
        return;
    part = (pf_box){part.x + seen.x - x, part.y + seen.y - y, seen.width, seen.height};
    if ((style & (PF_OPAQUE | PF_OR)) == PF_OPAQUE && (part.x | part.width | seen.x) % 16 == 0 &&
        part.width <= WIDEST_PIECE) {
        copy_words(bitmap, source, part, seen.x, seen.y);
        return;
    }
    while (part.width > 0) {
        int done = blit_piece(bitmap, source, part, seen.x, seen.y, style);
        seen.x += done;
        part.x += done;
        part.width -= done;
    }
}

void pf_canvas_plot_object(const pf_bitmap *bitmap, int x, int y, int colour) {
    uint8_t *ram = bitmap->canvas->chips.ram, bit = 0x80 >> (x & 7);
    uint32_t at = pf_bitmap_offset(bitmap, 0, y) + x / 8;
    for (int plane = 0; plane < bitmap->planes; plane++, at += bitmap->row_bytes) {
        ram[bitmap->address + at] |= colour >> plane & 1 ? bit : 0;
        ram[bitmap->mask + at] |= bit;
    }
}

// Makes the mask of every pixel that is not colour 0.
static bool cut_mask(pf_bitmap *bitmap) {
    if (!pf_canvas_add_mask(bitmap))
        return false;
    uint8_t *ram = bitmap->canvas->chips.ram;
    for (int y = 0; y < bitmap->height; y++) {
        uint32_t row = pf_bitmap_offset(bitmap, 0, y);
        for (uint32_t at = row; at < row + bitmap->row_bytes; at++) {
            uint8_t any = 0;
            for (int plane = 0; plane < bitmap->planes; plane++)
                any |= ram[bitmap->address + at + plane * bitmap->row_bytes];
            for (int plane = 0; plane < bitmap->planes; plane++)
                ram[bitmap->mask + at + plane * bitmap->row_bytes] = any;
        }
    }
    return true;
}

void pf_draw_part(pf_bitmap *bitmap, const pf_bitmap *source, pf_box part, int x, int y,
                  unsigned style) {
    pf_canvas *canvas = bitmap->canvas;
    if (source->planes != bitmap->planes || !source->address) {
        pf_canvas_fault(canvas, "a bitmap is drawn on one with another number of planes");
        return;
    }
    pf_bitmap masked = *source;
    if (!(style & (PF_OR | PF_OPAQUE)) && !masked.mask) {
        if (!cut_mask(&masked))
            return;
        size_t entry = ((uintptr_t)source - (uintptr_t)canvas->cached) / sizeof(pf_cached);
        if (entry < PF_MAX_CACHED) // it no longer changes, so its mask is kept
            canvas->cached[entry].bitmap.mask = masked.mask;
    }
    if (style & PF_CENTRED) {
        x -= part.width / 2;
        y -= part.height / 2;
    }
    pf_box real = pf_box_meet(part, (pf_box){0, 0, source->width, source->height});
    pf_canvas_blit(bitmap, &masked, real, x + real.x - part.x, y + real.y - part.y,
                   style & ~(unsigned)PF_CENTRED);
}

void pf_draw_bitmap(pf_bitmap *bitmap, const pf_bitmap *source, int x, int y, unsigned style) {
    pf_draw_part(bitmap, source, (pf_box){0, 0, source->width, source->height}, x, y, style);
}
