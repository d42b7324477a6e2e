// Rectangles and lines, as one blit for each plane.
#include <stdlib.h>

#include "sim/amiga/blitter.h"
#include "sim/amiga/kit/canvas.h"

enum {
    WIDEST_BOX = 16 * (PF_MAX_BLIT_WORDS - 1),
    LONGEST_LINE = 4096, // so that the error term fits its 16 bits
    ONTO = PF_BLIT_USE_C | PF_BLIT_USE_D,
};

// Blits to each plane that a colour needs, with channel A saying which pixels.
static void blit_planes(pf_bitmap *bitmap, const pf_blitter *setting, int x, int y, int words,
                        int rows, int colour, bool ored) {
    pf_blitter *blitter = &bitmap->canvas->chips.reg.blitter;
    uint32_t address = bitmap->address + pf_bitmap_offset(bitmap, x, y);
    blitter->first_mask = setting->first_mask;
    blitter->last_mask = setting->last_mask;
    blitter->data[PF_CHANNEL_A] = setting->data[PF_CHANNEL_A];
    for (int channel = 0; channel < PF_BLITTER_CHANNELS; channel++)
        blitter->modulo[channel] = setting->modulo[channel];
    for (int plane = 0; plane < bitmap->planes; plane++, address += bitmap->row_bytes) {
        bool set = colour >> plane & 1;
        if (ored && !set)
            continue;
        blitter->con0 = setting->con0 | ONTO | (set ? PF_MINTERM_A_OR_C : PF_MINTERM_C_NOT_A);
        blitter->con1 = setting->con1;
        blitter->pointer[PF_CHANNEL_A] = setting->pointer[PF_CHANNEL_A];
        blitter->pointer[PF_CHANNEL_C] = blitter->pointer[PF_CHANNEL_D] = address;
        pf_canvas_start_blit(bitmap->canvas, words, rows);
    }
}

static void draw_box(pf_bitmap *bitmap, pf_box box, int colour, bool ored) {
    box = pf_box_meet(box, bitmap->clip);
    for (; box.width > 0 && box.height > 0; box.x += WIDEST_BOX, box.width -= WIDEST_BOX) {
        int width = (int)pf_min(box.width, WIDEST_BOX), words = ((box.x & 15) + width + 15) / 16;
        int16_t modulo = (int16_t)(bitmap->planes * bitmap->row_bytes - 2 * words);
        pf_blitter setting = {.first_mask = 0xFFFF >> (box.x & 15),
                              .last_mask = (uint16_t)(0xFFFFU << (-(box.x + width) & 15)),
                              .modulo = {[PF_CHANNEL_C] = modulo, [PF_CHANNEL_D] = modulo},
                              .data = {[PF_CHANNEL_A] = 0xFFFF}};
        blit_planes(bitmap, &setting, box.x, box.y, words, box.height, colour, ored);
    }
}

// One pixel is not worth a blit, so the processor writes it to chip RAM.
void pf_draw_pixel(pf_bitmap *bitmap, int x, int y, int colour) {
    if (!pf_box_holds(bitmap->clip, x, y))
        return;
    int planes = bitmap->planes, row_bytes = bitmap->row_bytes;
    uint8_t *at = bitmap->canvas->chips.ram + bitmap->address + y * planes * row_bytes + x / 8;
    unsigned bit = 0x80U >> (x & 7), bits = (unsigned)colour << (7 - (x & 7));
#pragma GCC unroll 6
    for (int plane = 0; plane < PF_MAX_PLANES; plane++, at += row_bytes)
        if (plane < planes)
            *at = (uint8_t)((*at & ~bit) | (bits >> plane & bit));
}

// It goes along in steps of a byte, since a second change to one byte must wait for the first.
void pf_draw_graph(pf_bitmap *bitmap, int x, const int16_t *ys, int count, int colour) {
    const pf_box clip = bitmap->clip;
    const int planes = bitmap->planes, row_bytes = bitmap->row_bytes;
    const int start = (int)pf_max(x, clip.x),
              end = (int)pf_min((int64_t)x + count, clip.x + clip.width);
    uint8_t *first_row = bitmap->canvas->chips.ram + bitmap->address;
    for (int first = start; first < start + 8; first++) {
        uint8_t bit = 0x80U >> (first & 7);
        for (int column = first; column < end; column += 8) {
            int y = ys[column - x];
            if (y < clip.y || y >= clip.y + clip.height)
                continue;
            uint8_t *at = first_row + y * planes * row_bytes + (column >> 3);
#pragma GCC unroll 6
            for (int plane = 0; plane < PF_MAX_PLANES; plane++, at += row_bytes)
                if (plane < planes)
                    *at = (uint8_t)(colour >> plane & 1 ? *at | bit : *at & ~bit);
        }
    }
}

void pf_draw_rect(pf_bitmap *bitmap, int x, int y, int width, int height, int colour) {
    draw_box(bitmap, (pf_box){x, y, width, height}, colour, false);
}

void pf_draw_rect_or(pf_bitmap *bitmap, int x, int y, int width, int height, int colour) {
    draw_box(bitmap, (pf_box){x, y, width, height}, colour, true);
}

void pf_draw_bevel(pf_bitmap *bitmap, int x, int y, int width, int height, int light, int dark) {
    if (width < 1 || height < 1)
        return;
    pf_draw_rect(bitmap, x, y, width, 1, light);
    pf_draw_rect(bitmap, x, y, 1, height, light);
    pf_draw_rect(bitmap, x + 1, y + height - 1, width - 1, 1, dark);
    pf_draw_rect(bitmap, x + width - 1, y + 1, 1, height - 1, dark);
}

// A place on a line, as the blitter steps along it.
typedef struct {
    int x, y, error;
    int step_x, step_y, length, rise;
    bool x_is_long;
} walk;

static void step(walk *at) {
    bool diagonal = at->error >= 0;
    at->x += at->x_is_long || diagonal ? at->step_x : 0;
    at->y += !at->x_is_long || diagonal ? at->step_y : 0;
    at->error += 4 * (diagonal ? at->rise - at->length : at->rise);
}

static void blit_line(pf_bitmap *bitmap, walk from, int dots, int colour, bool ored) {
    int16_t down = (int16_t)(bitmap->planes * bitmap->row_bytes);
    int long_step = from.x_is_long ? from.step_x : from.step_y;
    int short_step = from.x_is_long ? from.step_y : from.step_x;
    pf_blitter setting = {
        .con0 = (uint16_t)((from.x & 15) << PF_BLIT_SHIFT | PF_BLIT_USE_A),
        .con1 = PF_BLIT_LINE | (from.error < 0 ? PF_LINE_NEGATIVE : 0) |
                (from.x_is_long ? PF_LINE_X_IS_LONG : 0) |
                (short_step < 0 ? PF_LINE_SHORT_DECREASES : 0) |
                (long_step < 0 ? PF_LINE_LONG_DECREASES : 0),
        .first_mask = 0xFFFF,
        .last_mask = 0xFFFF,
        .pointer = {[PF_CHANNEL_A] = (uint32_t)from.error & PF_ADDRESS_MASK},
        .modulo = {down, (int16_t)(4 * from.rise), (int16_t)(4 * (from.rise - from.length)), down},
        .data = {[PF_CHANNEL_A] = 0x8000}};
    blit_planes(bitmap, &setting, from.x, from.y, 2, dots, colour, ored);
}

static void draw_line(pf_bitmap *bitmap, int x0, int y0, int x1, int y1, int colour, bool ored) {
    int64_t wide = llabs((int64_t)x1 - x0), tall = llabs((int64_t)y1 - y0);
    if (pf_max(wide, tall) > LONGEST_LINE) {
        pf_canvas_fault(bitmap->canvas, "a line is longer than 4096 pixels");
        return;
    }
    pf_box bounds = {(int)pf_min(x0, x1), (int)pf_min(y0, y1), (int)wide + 1, (int)tall + 1};
    pf_box seen = pf_box_meet(bounds, bitmap->clip);
    if (!wide || !tall || !seen.width || !seen.height) {
        draw_box(bitmap, seen, colour, ored);
        return;
    }
    walk from = {x0,
                 y0,
                 .step_x = x1 < x0 ? -1 : 1,
                 .step_y = y1 < y0 ? -1 : 1,
                 .length = (int)pf_max(wide, tall),
                 .rise = (int)pf_min(wide, tall),
                 .x_is_long = wide >= tall};
    from.error = 4 * from.rise - 2 * from.length;
    int dots = from.length + 1;
    for (; dots > 0 && !pf_box_holds(seen, from.x, from.y); dots--)
        step(&from);
    if (!pf_box_holds(seen, x1, y1)) {
        int inside = 0;
        for (walk at = from; inside < dots && pf_box_holds(seen, at.x, at.y); step(&at))
            inside++;
        dots = inside;
    }
    if (dots > 0)
        blit_line(bitmap, from, dots, colour, ored);
}

void pf_draw_line(pf_bitmap *bitmap, int x0, int y0, int x1, int y1, int colour) {
    draw_line(bitmap, x0, y0, x1, y1, colour, false);
}

void pf_draw_line_or(pf_bitmap *bitmap, int x0, int y0, int x1, int y1, int colour) {
    draw_line(bitmap, x0, y0, x1, y1, colour, true);
}

void pf_draw_disc(pf_bitmap *bitmap, int x, int y, int radius, int colour) {
    radius = (int)pf_min(radius, PF_MAX_BITMAP_WIDTH);
    for (int down = 0, across = radius; down <= radius; down++) {
        while (across * across + down * down > radius * radius + radius)
            across--;
        pf_draw_rect(bitmap, x - across, y - down, 2 * across + 1, 1, colour);
        if (down)
            pf_draw_rect(bitmap, x - across, y + down, 2 * across + 1, 1, colour);
    }
}
