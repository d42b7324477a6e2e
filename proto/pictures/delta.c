#include "proto/pictures/delta.h"

enum {
    WIDTH = PF_SCREEN_WIDTH,
    PIXELS = PF_SCREEN_WIDTH * PF_SCREEN_HEIGHT,
    // A code below KNOWN_COLOUR is a copy: three bits of source, and five of length.
    SHORT_LENGTHS = 32,
    KNOWN_COLOUR = 0xA0,
    NEW_COLOUR = 0xF0,
    SLOTS = NEW_COLOUR - KNOWN_COLOUR,
    // The search for a scroll tries so many pixels each way, on some patches that have changed.
    MAX_ACROSS = 32,
    MAX_DOWN = 8,
    PATCHES = 48,
    PATCH_PIXELS = 8,
    PATCH_STRIDE = 317, // a prime, so that they fall all over the screen
};

typedef enum { SAME_PLACE, FIRST_LAYER, SECOND_LAYER, ABOVE, LEFT, SOURCES } source;

typedef struct {
    const uint8_t *before, *now;
    pf_scroll scroll;
} screens;

// Where a copy to pixel `at` comes from, and how long it can be; NULL if that is off the screen.
static const uint8_t *source_of(const screens *pair, source which, int at, int *most) {
    const int offsets[SOURCES] = {0, pair->scroll.shifts[0], pair->scroll.shifts[1], -WIDTH, -1};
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

typedef struct {
    int places[PATCHES], count;
} patches;

// Some patches that have changed, and are not of one colour.
static patches find_patches(const screens *pair) {
    enum { MARGIN = (MAX_DOWN + 1) * WIDTH, RANGE = PIXELS - 2 * MARGIN };
    patches found = {0};
    for (int i = 0; i < RANGE / PATCH_PIXELS && found.count < PATCHES; i++) {
        int at = MARGIN + i * PATCH_STRIDE * PATCH_PIXELS % RANGE;
        const uint8_t *patch = pair->now + 3 * (size_t)at;
        if (!same_patch(patch, pair->before + 3 * (size_t)at) && !same_patch(patch, patch + 3))
            found.places[found.count++] = at;
    }
    return found;
}

static bool explains(const screens *pair, int shift, int at) {
    return same_patch(pair->now + 3 * (size_t)at, pair->before + 3 * (size_t)(at + shift));
}

static int count_explained(const screens *pair, const patches *changed, int shift) {
    int explained = 0;
    for (int i = 0; i < changed->count; i++)
        explained += explains(pair, shift, changed->places[i]);
    return explained;
}

// Finds a shift that explains many of the patches, starting from a guess, and takes those out.
static int find_shift(const screens *pair, patches *changed, int best) {
    int most = count_explained(pair, changed, best), left = 0;
    for (int row = 0; row <= 2 * MAX_DOWN && (row == 0 || most < changed->count / 3); row++) {
        int down = row % 2 ? -(row + 1) / 2 : row / 2;
        for (int shift = down * WIDTH - MAX_ACROSS; shift <= down * WIDTH + MAX_ACROSS; shift++) {
            int explained = count_explained(pair, changed, shift);
            if (explained > most) {
                most = explained;
                best = shift;
            }
        }
    }
    for (int i = 0; i < changed->count; i++)
        if (!explains(pair, best, changed->places[i]))
            changed->places[left++] = changed->places[i];
    changed->count = left;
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

void pf_delta_write(pf_buffer *out, const uint8_t *before, const uint8_t *now, pf_scroll *scroll) {
    uint8_t *end = (uint8_t *)pf_buffer_reserve(out, 4 + 2 * (size_t)PIXELS);
    if (!end)
        return;
    screens pair = {before, now};
    patches changed = find_patches(&pair);
    for (size_t i = 0; i < PF_COUNT(scroll->shifts); i++) {
        scroll->shifts[i] = find_shift(&pair, &changed, scroll->shifts[i]);
        end = put_16(end, (unsigned)scroll->shifts[i]);
    }
    pair.scroll = *scroll;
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
