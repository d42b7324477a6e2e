// Fuzzes ILBM pictures: reading them, and showing them through the chips by each tuned path.
#include "sim/amiga/ilbm.h"
#include "tests/fuzz/fuzz.h"

enum { MAX_WIDTH = 1000, MAX_HEIGHT = 600 }; // larger ones are read, and not shown

static unsigned index_at(const pf_ilbm *picture, int x, int y) {
    const uint8_t *line = (const uint8_t *)picture->body.data + y * picture->line_bytes;
    unsigned index = 0;
    for (int plane = 0; plane < picture->planes; plane++)
        index |= (line[plane * picture->row_bytes + x / 8] >> (7 - x % 8) & 1U) << plane;
    return index;
}

// Of the bits 0, 2 and 4.
static unsigned playfield(unsigned index) {
    return (index & 1) | (index >> 1 & 2) | (index >> 2 & 4);
}

// A pixel's 12-bit colour by the format's own rules, with no chips involved.
static unsigned colour_of(const pf_ilbm *picture, unsigned index, unsigned left) {
    const uint16_t *palette = picture->palette;
    if (picture->mode == PF_ILBM_HAM && index >= 16) {
        int shift = (int[]){0, 0, 8, 4}[index >> 4];
        return (left & ~(0xFU << shift)) | (index & 0xF) << shift;
    }
    if (picture->mode == PF_ILBM_HALF_BRITE && index >= 32)
        return palette[index - 32] >> 1 & 0x777;
    if (picture->mode == PF_ILBM_DUAL && !playfield(index) && playfield(index >> 1))
        return palette[8 + playfield(index >> 1)];
    return palette[picture->mode == PF_ILBM_DUAL ? playfield(index) : index];
}

static void check_shown(const pf_ilbm *picture, pf_path path) {
    uint8_t *rgb = malloc((size_t)picture->width * picture->height * 3);
    REQUIRE(rgb && pf_ilbm_show(picture, path, rgb, NULL) == PF_OK);
    const uint8_t *pixel = rgb;
    for (int y = 0; y < picture->height; y++) {
        unsigned colour = picture->palette[0];
        for (int x = 0; x < picture->width; x++) {
            colour = colour_of(picture, index_at(picture, x, y), colour);
            for (int shift = 8; shift >= 0; shift -= 4)
                REQUIRE(*pixel++ == (colour >> shift & 0xF) * 17);
        }
    }
    free(rgb);
}

bool fuzz_ilbm(pf_span input) {
    pf_ilbm picture;
    pf_error error;
    bool good = fuzz_ok(pf_ilbm_read(&picture, input.data, input.size, &error), &error);
    if (good && picture.width <= MAX_WIDTH && picture.height <= MAX_HEIGHT)
        for (pf_path path = PF_PATH_PORTABLE; path <= pf_chips_best_path(); path++)
            check_shown(&picture, path);
    pf_buffer_free(&picture.body);
    return good;
}
