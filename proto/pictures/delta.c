#include "proto/pictures/delta.h"

enum {
    WIDTH = PF_SCREEN_WIDTH,
    PIXELS = PF_SCREEN_WIDTH * PF_SCREEN_HEIGHT,
    // A code below KNOWN_COLOUR is a copy: two bits of source, and five of length.
    SHORT_LENGTHS = 32,
    KNOWN_COLOUR = 0x80,
    NEW_COLOUR = 0xF0,
    SLOTS = NEW_COLOUR - KNOWN_COLOUR,
    // The search for a scroll tries so many pixels each way, on some patches that have changed.
    MAX_ACROSS = 32,
    MAX_DOWN = 8,
    PATCHES = 32,
    PATCH_PIXELS = 8,
    PATCH_STRIDE = 317, // a prime, so that they fall all over the screen
};

typedef enum { SAME_PLACE, SHIFTED, ABOVE, LEFT, SOURCES } source;

typedef struct {
    const uint8_t *before, *now;
    int shift;
} screens;

// Where a copy to pixel `at` comes from, and how long it can be; NULL if that is off the screen.
static const uint8_t *source_of(const screens *pair, source which, int at, int *most) {
    const int offsets[SOURCES] = {0, pair->shift, -WIDTH, -1};
    int from = at + offsets[which];
    *most = PIXELS - (from > at ? from : at);
    if (from < 0 || from >= PIXELS)
        return NULL;
    return (which < ABOVE ? pair->before : pair->now) + 3 * (size_t)from;
}

static inline int count_equal_pixels(const uint8_t *a, const uint8_t *b, int most) {
    size_t size = 3 * (size_t)most, at = 0;
    for (uint64_t x, y; at + sizeof x <= size; at += sizeof x) {
        memcpy(&x, a + at, sizeof x);
        memcpy(&y, b + at, sizeof y);
        if (x != y)
            return (int)((at + (size_t)__builtin_ctzll(x ^ y) / 8) / 3);
    }
    while (at < size && a[at] == b[at])
        at++;
    return (int)(at / 3);
}

static bool same_patch(const uint8_t *a, const uint8_t *b) {
    return memcmp(a, b, 3 * (size_t)PATCH_PIXELS) == 0;
}

static int count_explained(const screens *pair, const int *patches, int count, int shift) {
    int explained = 0;
    for (int i = 0; i < count; i++)
        explained += same_patch(pair->now + 3 * (size_t)patches[i],
                                pair->before + 3 * (size_t)(patches[i] + shift));
    return explained;
}

// The shift that explains the most of some patches that have changed, and are not of one colour.
static int find_shift(const screens *pair) {
    enum { MARGIN = (MAX_DOWN + 1) * WIDTH, RANGE = PIXELS - 2 * MARGIN };
    int patches[PATCHES], count = 0, best = pair->shift;
    for (int i = 0; i < RANGE / PATCH_PIXELS && count < PATCHES; i++) {
        int at = MARGIN + i * PATCH_STRIDE * PATCH_PIXELS % RANGE;
        const uint8_t *patch = pair->now + 3 * (size_t)at;
        if (!same_patch(patch, pair->before + 3 * (size_t)at) && !same_patch(patch, patch + 3))
            patches[count++] = at;
    }
    int most = count_explained(pair, patches, count, best);
    for (int row = 0; row <= 2 * MAX_DOWN && most < count / 2; row++) {
        int down = row % 2 ? -(row + 1) / 2 : row / 2;
        for (int shift = down * WIDTH - MAX_ACROSS; shift <= down * WIDTH + MAX_ACROSS; shift++) {
            int explained = count_explained(pair, patches, count, shift);
            if (explained > most) {
                most = explained;
                best = shift;
            }
        }
    }
    return best;
}

static uint8_t *put_16(uint8_t *out, unsigned value) {
    *out++ = (uint8_t)(value >> 8);
    *out++ = (uint8_t)value;
    return out;
}

static uint8_t *put_copy(uint8_t *out, source which, int length) {
    *out++ = (uint8_t)(which * SHORT_LENGTHS + (length < SHORT_LENGTHS ? length : 0));
    return length < SHORT_LENGTHS ? out : put_16(out, (unsigned)length);
}

typedef struct {
    uint8_t slots[1 << 12]; // of each colour, plus 1
    int count;
} palette;

static uint8_t *put_pixel(uint8_t *out, palette *known, const uint8_t *rgb) {
    unsigned colour = (rgb[0] & 0xF0) << 4 | (rgb[1] & 0xF0) | rgb[2] >> 4;
    if (known->slots[colour]) {
        *out++ = (uint8_t)(KNOWN_COLOUR + known->slots[colour] - 1);
        return out;
    }
    if (known->count < SLOTS)
        known->slots[colour] = (uint8_t)++known->count;
    return put_16(out, NEW_COLOUR << 8 | colour);
}

void pf_delta_write(pf_buffer *out, const uint8_t *before, const uint8_t *now, int *shift) {
    screens pair = {before, now, *shift};
    *shift = pair.shift = find_shift(&pair);
    uint8_t *end = (uint8_t *)pf_buffer_reserve(out, 2 + 2 * (size_t)PIXELS);
    if (!end)
        return;
    end = put_16(end, (unsigned)pair.shift);
    palette known = {0};
    for (int at = 0, longest; at < PIXELS; at += longest ? longest : 1) {
        const uint8_t *pixel = now + 3 * (size_t)at;
        source best = SAME_PLACE;
        longest = 0;
        for (source which = SAME_PLACE; which < SOURCES; which++) {
            int most = 0;
            const uint8_t *from = source_of(&pair, which, at, &most);
            int length = from ? count_equal_pixels(pixel, from, (int)pf_min(most, UINT16_MAX)) : 0;
            if (length > longest) {
                longest = length;
                best = which;
            }
        }
        end = longest ? put_copy(end, best, longest) : put_pixel(end, &known, pixel);
    }
    out->size = (size_t)((char *)end - out->data);
}

// Gives -1 at the end.
static int take(pf_span *bytes, size_t size) {
    if (bytes->size < size)
        return -1;
    int value = 0;
    for (bytes->size -= size; size; size--)
        value = value << 8 | (uint8_t)*bytes->data++;
    return value;
}

bool pf_delta_read(pf_span bytes, const uint8_t *before, uint8_t *now) {
    screens pair = {before, now, (int16_t)take(&bytes, 2)};
    int colours[SLOTS] = {0}, count = 0, at = 0;
    for (int code; at < PIXELS && (code = take(&bytes, 1)) >= 0;) {
        uint8_t *pixel = now + 3 * (size_t)at;
        if (code < KNOWN_COLOUR) {
            int most = 0, length = code % SHORT_LENGTHS ? code % SHORT_LENGTHS : take(&bytes, 2);
            const uint8_t *from = source_of(&pair, (source)(code / SHORT_LENGTHS), at, &most);
            if (!from || length < 1 || length > most)
                return false;
            for (int i = 0; i < 3 * length; i++)
                pixel[i] = from[i];
            at += length;
            continue;
        }
        int colour = code < NEW_COLOUR ? colours[code - KNOWN_COLOUR] : take(&bytes, 1);
        if (colour < 0)
            return false;
        if (code >= NEW_COLOUR) {
            colour |= (code - NEW_COLOUR) << 8;
            if (count < SLOTS)
                colours[count++] = colour;
        }
        for (int i = 0; i < 3; i++)
            pixel[i] = (uint8_t)((colour >> (8 - 4 * i) & 15) * 17);
        at++;
    }
    return at == PIXELS && bytes.size == 0;
}
