// The rules for one pixel: planes, sprites, priority, colour and collisions.
#include "sim/amiga/plain.h"

#include <string.h>

#include "sim/amiga/colour.h"

enum { SPRITE_PAIRS = PF_SPRITE_CHANNELS / 2, ODD_PLANES = 0x15, EVEN_PLANES = 0x2A };

// A bit from each plane, the first plane lowest.
static unsigned plane_bits(const pf_strip *strip, int row, int x) {
    unsigned value = 0;
    for (int plane = 0; plane < strip->planes; plane++) {
        int pixel = x - strip->data_x[plane & 1];
        if (pixel < 0 || pixel >= 16 * strip->words)
            continue;
        uint32_t address = pf_strip_plane(strip, plane, row) + 2 * (pixel / 16);
        value |= (pf_chips_peek(strip->chips, address) >> (15 - pixel % 16) & 1U) << plane;
    }
    return value;
}

static unsigned sprite_bits(const pf_strip *strip, int channel, int row, int x) {
    if (!(strip->sprites >> channel & 1) || x < strip->sprites_x)
        return 0;
    int pixel = x - pf_strip_sprite_x(strip, channel);
    if (pixel < 0 || pixel >= PF_SPRITE_WIDTH)
        return 0;
    return (pf_strip_sprite_word(strip, channel, row, 0) >> (15 - pixel) & 1U) |
           (pf_strip_sprite_word(strip, channel, row, 1) >> (15 - pixel) & 1U) << 1;
}

// The colour register that a pair of sprites shows, or 0.
static unsigned pair_register(const pf_strip *strip, int pair, int row, int x) {
    unsigned even = sprite_bits(strip, 2 * pair, row, x);
    unsigned odd = sprite_bits(strip, 2 * pair + 1, row, x);
    if (!even && !odd)
        return 0;
    if (pf_strip_attached(strip, pair))
        return 16 + even + 4 * odd;
    return 16 + 4 * pair + (even ? even : odd);
}

static bool hides_pair(const pf_strip *strip, unsigned value, int pair) {
    int first_code = strip->chips->reg.bplcon2 & 7,
        second_code = strip->chips->reg.bplcon2 >> 3 & 7;
    if (strip->mode != PF_MODE_DUAL)
        return value && pair >= second_code;
    return (value & ODD_PLANES && pair >= first_code) ||
           (value & EVEN_PLANES && pair >= second_code);
}

static unsigned every_other_bit(unsigned value) {
    return (value & 1) | (value >> 1 & 2) | (value >> 2 & 4);
}

static uint16_t playfield_colour(const pf_strip *strip, const uint16_t *palette, uint16_t held,
                                 unsigned value) {
    if (strip->mode == PF_MODE_HAM)
        return pf_colour_modify(palette, held, value);
    if (strip->mode == PF_MODE_SINGLE)
        return value < 32 ? palette[value] : pf_colour_half(palette[value - 32]);
    unsigned first = every_other_bit(value), second = every_other_bit(value >> 1);
    bool second_wins = second && (!first || strip->chips->reg.bplcon2 & PF_BPL_PF2PRI);
    return palette[second_wins ? 8 + second : first];
}

void pf_plain_row(const pf_strip *strip, int row, uint16_t colours[PF_SCREEN_WIDTH]) {
    uint16_t palette[PF_COLOUR_REGISTERS];
    memcpy(palette, strip->chips->reg.colour, sizeof palette);
    const pf_late_write *change = strip->changes, *end = change + strip->change_count;
    uint16_t held = palette[0];
    int first_x = strip->mode == PF_MODE_HAM ? (int)pf_min(strip->sprites_x, 0) : 0;
    for (int x = first_x; x < PF_SCREEN_WIDTH; x++) {
        for (; change < end && change->x <= x; change++)
            palette[(change->offset - PF_COLOR00) / 2] = change->value & 0xFFF;
        unsigned value = plane_bits(strip, row, x);
        held = playfield_colour(strip, palette, held, value);
        if (x < 0)
            continue;
        if (x < strip->left || x >= strip->right) {
            colours[x] = palette[0];
            continue;
        }
        colours[x] = held;
        for (int pair = 0; strip->sprites && pair < SPRITE_PAIRS; pair++) {
            unsigned shown = pair_register(strip, pair, row, x);
            if (shown && !hides_pair(strip, value, pair))
                colours[x] = palette[shown];
            if (shown)
                break;
        }
    }
}

static unsigned pixel_collisions(const pf_strip *strip, int row, int x) {
    unsigned control = strip->chips->reg.clxcon;
    unsigned unlike = (plane_bits(strip, row, x) ^ control) & control >> 6;
    bool even = !(unlike & EVEN_PLANES);
    bool odd = !(unlike & ODD_PLANES) && (even || strip->mode == PF_MODE_DUAL);
    unsigned pairs = 0;
    for (int pair = 0; pair < SPRITE_PAIRS; pair++)
        if (sprite_bits(strip, 2 * pair, row, x) ||
            (control >> (12 + pair) & 1 && sprite_bits(strip, 2 * pair + 1, row, x)))
            pairs |= 1U << pair;
    unsigned found = (odd && even) | (odd ? pairs << 1 : 0) | (even ? pairs << 5 : 0), bit = 9;
    for (int one = 0; one < SPRITE_PAIRS; one++)
        for (int other = one + 1; other < SPRITE_PAIRS; other++)
            found |= (pairs >> one & pairs >> other & 1) << bit++;
    return found;
}

uint16_t pf_plain_collisions(const pf_strip *strip) {
    unsigned found = 0;
    for (int row = 0; row < strip->rows; row++)
        for (int x = strip->left; x < strip->right; x++)
            found |= pixel_collisions(strip, row, x);
    return (uint16_t)found;
}
