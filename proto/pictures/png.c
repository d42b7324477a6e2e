// A picture of up to 256 colours is written with a palette: a third of the bytes to compress.
#include "proto/pictures/png.h"

#include <png.h>
#include <stdlib.h>

enum { MAX_COLOURS = 256, SLOT_BITS = 10, LIVE_COMPRESSION = 2, FILE_COMPRESSION = 7 };

typedef struct {
    const uint8_t *pixels; // indexes if there is a palette, or else RGB
    int width, height, compression;
    int colour_count;
    png_color palette[MAX_COLOURS];
} image;

// Fills in the palette and an index for each pixel, unless there are too many colours.
static bool index_colours(image *picture, const uint8_t *rgb, uint8_t *indexes) {
    uint32_t keys[1 << SLOT_BITS] = {0}, last = 0, slot = 0;
    uint8_t values[1 << SLOT_BITS] = {0};
    int count = 0;
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++, rgb += 3) {
        uint32_t key = 1U << 24 | rgb[0] << 16 | rgb[1] << 8 | rgb[2];
        if (key != last) {
            slot = key * 0x9E3779B1U >> (32 - SLOT_BITS);
            while (keys[slot] && keys[slot] != key)
                slot = (slot + 1) % PF_COUNT(keys);
            last = key;
        }
        if (!keys[slot]) {
            if (count == MAX_COLOURS)
                return false;
            keys[slot] = key;
            values[slot] = (uint8_t)count;
            picture->palette[count++] = (png_color){rgb[0], rgb[1], rgb[2]};
        }
        indexes[i] = values[slot];
    }
    picture->colour_count = count;
    return true;
}

static void append(png_structp png, png_bytep bytes, size_t size) {
    pf_buffer_add(png_get_io_ptr(png), bytes, size);
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static void write_image(png_structp png, png_infop info, const image *picture) {
    png_set_compression_level(png, picture->compression);
    png_set_filter(png, 0, PNG_FILTER_NONE);
    png_set_IHDR(png, info, picture->width, picture->height, 8,
                 picture->colour_count ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (picture->colour_count)
        png_set_PLTE(png, info, picture->palette, picture->colour_count);
    png_write_info(png, info);
    size_t row_bytes = (size_t)picture->width * (picture->colour_count ? 1 : 3);
    for (int y = 0; y < picture->height; y++)
        png_write_row(png, picture->pixels + y * row_bytes);
    png_write_end(png, NULL);
}

// libpng reports a failure by jumping back here.
static bool try_to_write(png_structp png, png_infop info, const image *picture) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    write_image(png, info, picture);
    return true;
}

static pf_status encode(pf_buffer *out, image picture, pf_error *error) {
    if (picture.width < 1 || picture.height < 1)
        return PF_FAIL(error, PF_INVALID, NULL, "a picture must have at least one pixel");
    uint8_t *indexes = malloc((size_t)picture.width * picture.height);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    bool written = indexes && info;
    if (written) {
        if (index_colours(&picture, picture.pixels, indexes))
            picture.pixels = indexes;
        png_set_write_fn(png, out, append, flush_nothing);
        written = try_to_write(png, info, &picture) && !out->failed;
    }
    png_destroy_write_struct(&png, &info);
    free(indexes);
    return written ? PF_OK : PF_FAIL_MEMORY(error);
}

pf_status pf_png_write(pf_buffer *out, const uint8_t *rgb, int width, int height, pf_error *error) {
    return encode(out, (image){rgb, width, height, LIVE_COMPRESSION}, error);
}

pf_status pf_png_write_small(pf_buffer *out, const uint8_t *rgb, int width, int height,
                             pf_error *error) {
    return encode(out, (image){rgb, width, height, FILE_COMPRESSION}, error);
}
