// Each letter in each style becomes a cached blitter object.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "sim/amiga/kit/canvas.h"
#include "sim/amiga/kit/font.h"

enum { MAX_SCALE = 8, MAX_FORMATTED = 80 };

static int scale_of(const pf_text_style *style) {
    return (int)pf_clamp(style->scale, 1, MAX_SCALE);
}

static int advance_of(const pf_text_style *style) {
    return scale_of(style) * (style->small ? PF_SMALL_FONT_WIDTH : PF_FONT_WIDTH);
}

static bool has_ink(const pf_text_style *style, unsigned char character, int x, int y) {
    return x >= 0 && y >= 0 &&
           pf_font_ink(style->small, character, x / scale_of(style), y / scale_of(style));
}

static bool on_edge(const pf_text_style *style, unsigned char character, int x, int y) {
    for (int near = 0; style->outline && near < 9; near++)
        if (has_ink(style, character, x + near % 3 - 1, y + near / 3 - 1))
            return true;
    for (int fall = 1; style->shadow && fall <= (scale_of(style) + 1) / 2 + style->outline; fall++)
        if (has_ink(style, character, x - fall, y - fall))
            return true;
    return false;
}

static const pf_cached *make_letter(pf_bitmap *like, pf_cache_key key, const pf_text_style *style,
                                    unsigned char character) {
    int scale = scale_of(style), margin = style->outline;
    int width = advance_of(style) + 2 * margin;
    int height = scale * (style->small ? PF_SMALL_FONT_HEIGHT : PF_FONT_HEIGHT) + 2 * margin +
                 (style->shadow ? (scale + 1) / 2 : 0);
    pf_cached *entry = pf_canvas_add(like->canvas, key, width, height, like->planes);
    if (!entry || !pf_canvas_add_mask(&entry->bitmap))
        return NULL;
    for (int y = -margin; y < height - margin; y++) {
        for (int x = -margin; x < width - margin; x++) {
            if (has_ink(style, character, x, y)) {
                int ramp = style->ramp[y / scale];
                pf_canvas_plot_object(&entry->bitmap, x + margin, y + margin,
                                      ramp ? ramp : style->colour);
            } else if (on_edge(style, character, x, y)) {
                pf_canvas_plot_object(&entry->bitmap, x + margin, y + margin, style->edge_colour);
            }
        }
    }
    return entry;
}

int pf_text_width(const pf_text_style *style, const char *text) {
    return (int)strlen(text) * advance_of(style);
}

void pf_draw_text(pf_bitmap *bitmap, int x, int y, const pf_text_style *style, const char *text) {
    if (style->align != PF_LEFT)
        x -= pf_text_width(style, text) / (style->align == PF_CENTRE ? 2 : 1);
    uint64_t form = (uint64_t)(style->colour & 63) << 8 |
                    (uint64_t)(style->edge_colour & 63) << 16 | (uint64_t)scale_of(style) << 24 |
                    (uint64_t)bitmap->planes << 28 | (uint64_t)style->small << 32 |
                    (uint64_t)style->shadow << 33 | (uint64_t)style->outline << 34;
    pf_cache_key key = {.owner = (uintptr_t)pf_draw_text};
    memcpy(&key.detail, style->ramp, sizeof key.detail);
    for (; *text && x <= bitmap->width; text++, x += advance_of(style)) {
        if (*text == ' ')
            continue;
        key.form = form | (unsigned char)*text;
        const pf_cached *letter = pf_canvas_find(bitmap->canvas, key);
        if (!letter)
            letter = make_letter(bitmap, key, style, (unsigned char)*text);
        if (letter && letter->bitmap.mask)
            pf_canvas_blit(bitmap, &letter->bitmap, letter->bitmap.clip, x - style->outline,
                           y - style->outline, 0);
    }
}

void pf_draw_textf(pf_bitmap *bitmap, int x, int y, const pf_text_style *style, const char *format,
                   ...) {
    char text[MAX_FORMATTED + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    pf_draw_text(bitmap, x, y, style, text);
}
