// Turns rows of characters into planar bitmaps, once, and draws them.
#include <string.h>

#include "sim/amiga/kit/canvas.h"

enum {
    TRANSPARENT = -1,
    UNKNOWN = -2,
    PLACING_STYLES = PF_OR | PF_OPAQUE | PF_CENTRED, // these leave the converted art as it is
};

int pf_art_width(const pf_art *art) {
    return art->rows && art->rows[0] ? (int)strlen(art->rows[0]) : 0;
}

int pf_art_height(const pf_art *art) {
    int height = 0;
    while (art->rows && art->rows[height])
        height++;
    return height;
}

static int meaning(const pf_art *art, char mark) {
    for (const char *entry = art->legend; entry && *entry; entry++) {
        if (entry[0] == mark && entry[1] == '=' && (entry == art->legend || entry[-1] == ' ')) {
            mark = entry[2];
            break;
        }
    }
    if (mark == '.' || mark == ' ')
        return TRANSPARENT;
    if (mark >= '0' && mark <= '9')
        return mark - '0';
    return mark >= 'a' && mark <= 'v' ? mark - 'a' + 10 : UNKNOWN;
}

static const char *find_fault(const pf_art *art) {
    size_t width = (size_t)pf_art_width(art);
    if (!width)
        return "art has no rows";
    for (const char *const *row = art->rows; *row; row++) {
        if (strlen(*row) != width)
            return "art has rows of different lengths";
        for (const char *mark = *row; *mark; mark++)
            if (meaning(art, *mark) == UNKNOWN)
                return "art has a character that is not a colour and not in its legend";
    }
    return NULL;
}

static int restyle(int colour, unsigned style, const uint8_t *colours) {
    if (style & PF_INK(0))
        return (int)(style >> 8 & 63);
    return (colours ? colours[colour] : colour) + (int)(style >> 16 & 63);
}

static const pf_cached *convert(pf_canvas *canvas, pf_cache_key key, const pf_art *art,
                                unsigned style, const uint8_t *colours, int planes) {
    const char *fault = find_fault(art);
    if (fault) {
        pf_canvas_fault(canvas, fault);
        return NULL;
    }
    bool turned = style & PF_TRANSPOSE;
    int scale = (int)(style >> 24 & 15) + 1;
    int width = scale * (turned ? pf_art_height(art) : pf_art_width(art));
    int height = scale * (turned ? pf_art_width(art) : pf_art_height(art));
    pf_cached *entry = pf_canvas_add(canvas, key, width, height, planes);
    if (!entry || !pf_canvas_add_mask(&entry->bitmap))
        return NULL;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int across = (style & PF_FLIP_X ? width - 1 - x : x) / scale;
            int down = (style & PF_FLIP_Y ? height - 1 - y : y) / scale;
            int colour = meaning(art, art->rows[turned ? across : down][turned ? down : across]);
            if (colour < 0)
                continue;
            colour = restyle(colour, style, colours);
            entry->colour_bits |= (unsigned)colour;
            pf_canvas_plot_object(&entry->bitmap, x, y, colour);
        }
    }
    return entry;
}

const pf_cached *pf_canvas_art(pf_canvas *canvas, const pf_art *art, unsigned style,
                               const uint8_t *colours, int planes) {
    style &= ~(unsigned)PLACING_STYLES;
    pf_cache_key key = {(uintptr_t)art, (uintptr_t)colours, (uint64_t)planes << 32 | style};
    const pf_cached *entry = pf_canvas_find(canvas, key);
    if (entry)
        return entry->bitmap.mask ? entry : NULL;
    return convert(canvas, key, art, style, colours, planes);
}

void pf_draw_art_mapped(pf_bitmap *bitmap, const pf_art *art, int x, int y, unsigned style,
                        const uint8_t *colours) {
    const pf_cached *entry = pf_canvas_art(bitmap->canvas, art, style, colours, bitmap->planes);
    if (entry)
        pf_canvas_blit(bitmap, &entry->bitmap, entry->bitmap.clip, x, y, style);
}

void pf_draw_art(pf_bitmap *bitmap, const pf_art *art, int x, int y, unsigned style) {
    pf_draw_art_mapped(bitmap, art, x, y, style, NULL);
}

void pf_draw_tiles(pf_bitmap *bitmap, const pf_tile_map *map, int x, int y) {
    int width = map->tile_width, height = map->tile_height;
    if (width < 1 || height < 1) {
        pf_canvas_fault(bitmap->canvas, "a tile map lacks the size of its tiles");
        return;
    }
    pf_box seen =
        pf_box_meet(bitmap->clip, (pf_box){x, y, map->columns * width, map->rows * height});
    if (!seen.width || !seen.height)
        return;
    int first_column = (seen.x - x) / width, last_column = (seen.x + seen.width - 1 - x) / width;
    int last_row = (seen.y + seen.height - 1 - y) / height;
    for (int row = (seen.y - y) / height; row <= last_row; row++) {
        for (int column = first_column; column <= last_column; column++) {
            const pf_art *tile = &map->tiles[map->cells[row * map->columns + column]];
            if (tile->rows)
                pf_draw_art(bitmap, tile, x + column * width, y + row * height, map->style);
        }
    }
}
