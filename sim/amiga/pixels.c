// A line, pixel by pixel: the shift registers of planes and sprites, the window, priority, colour
// and collisions.
#include "sim/amiga/beam.h"
#include "sim/amiga/colour.h"

enum { SPRITE_PAIRS = PF_SPRITE_CHANNELS / 2, ODD_PLANES = 0x15, EVEN_PLANES = 0x2A };

// A shift register of 16 pixels, a byte for each, with the next one lowest.
typedef unsigned __int128 shifter;

typedef struct {
    pf_registers reg;        // as they are at this pixel
    const pf_latch *latched; // the last; until there is one, all is border
    bool open;               // the window
    bool loading[2];         // arrays of two are for the odd and the even planes
    shifter planes[2];
    uint16_t sprite_planes[PF_SPRITE_CHANNELS][2];
    unsigned shifting; // the sprite channels with pixels left
    uint16_t held;     // the last pixel's colour, which HAM modifies
} denise;

// Gives each write the x at which it shows, and puts them in that order.
static void place(const pf_line_events *events, pf_timed_write *placed) {
    for (int next = 0; next < events->write_count; next++) {
        pf_timed_write write = events->writes[next];
        write.time = (int16_t)pf_write_x(write.offset, write.time);
        int at = next;
        for (; at > 0 && placed[at - 1].time > write.time; at--)
            placed[at] = placed[at - 1];
        placed[at] = write;
    }
}

// Each bit of a byte, from the highest, as a byte of its own.
static uint64_t spread(unsigned byte) {
    return (byte & 0xFF) * UINT64_C(0x8040201008040201) >> 7 & UINT64_C(0x0101010101010101);
}

// Latched words are loaded when the beam's low bits match the playfield's delay.
static int pixels_to_load(const denise *chip, int parity, int x) {
    int delay = chip->reg.bplcon1 >> 4 * parity;
    return (PF_SCREEN_FIRST_X + delay - x) & (chip->reg.bplcon0 & PF_BPL_HIRES ? 7 : 15);
}

static void load_planes(denise *chip, int x) {
    for (int parity = 0; parity < 2; parity++) {
        if (!chip->loading[parity] || pixels_to_load(chip, parity, x))
            continue;
        chip->loading[parity] = false;
        chip->planes[parity] = 0;
        for (int plane = parity; plane < PF_MAX_PLANES; plane += 2) {
            uint16_t word = chip->latched->words[plane];
            chip->planes[parity] |= ((shifter)spread(word) << 64 | spread(word >> 8)) << plane;
        }
    }
}

// A bit from each plane, the first plane lowest.
static unsigned shift_planes(denise *chip) {
    unsigned value = (uint8_t)(chip->planes[0] | chip->planes[1]);
    chip->planes[0] >>= 8;
    chip->planes[1] >>= 8;
    return value;
}

static void load_sprites(denise *chip, int x) {
    for (unsigned rest = chip->reg.armed; rest; rest &= rest - 1) {
        int channel = __builtin_ctz(rest);
        const pf_sprite_channel *sprite = &chip->reg.sprite[channel];
        if (x == pf_sprite_x(sprite)) {
            chip->sprite_planes[channel][0] = sprite->data;
            chip->sprite_planes[channel][1] = sprite->datb;
            chip->shifting |= 1U << channel;
        }
    }
}

// Two bits from each sprite channel, the first channel lowest.
static unsigned shift_sprites(denise *chip) {
    unsigned bits = 0;
    for (unsigned rest = chip->shifting; rest; rest &= rest - 1) {
        int channel = __builtin_ctz(rest);
        uint16_t *planes = chip->sprite_planes[channel];
        bits |= (unsigned)(planes[0] >> 15 | planes[1] >> 15 << 1) << 2 * channel;
        planes[0] <<= 1;
        planes[1] <<= 1;
        if (!planes[0] && !planes[1])
            chip->shifting &= ~(1U << channel);
    }
    return bits;
}

// The colour register that a pair of sprites shows, given its four bits.
static unsigned pair_register(const pf_registers *reg, int pair, unsigned bits) {
    if (reg->sprite[2 * pair + 1].ctl & PF_SPRITE_ATTACH)
        return 16 + bits;
    return 16 + 4 * pair + (bits & 3 ? bits & 3 : bits >> 2);
}

static bool second_shows(const pf_registers *reg, unsigned value) {
    return value & EVEN_PLANES && (!(value & ODD_PLANES) || reg->bplcon2 & PF_BPL_PF2PRI);
}

// The playfield that shows decides, by its code. A single one has the second's.
static bool hides_pair(const pf_registers *reg, unsigned value, int pair) {
    bool second = !(reg->bplcon0 & PF_BPL_DUAL) || second_shows(reg, value);
    return value && pair >= (reg->bplcon2 >> (second ? 3 : 0) & 7);
}

static unsigned every_other_bit(unsigned value) {
    return (value & 1) | (value >> 1 & 2) | (value >> 2 & 4);
}

static uint16_t playfield_colour(const pf_registers *reg, uint16_t held, unsigned value) {
    if (reg->bplcon0 & PF_BPL_DUAL)
        return reg->colour[second_shows(reg, value) ? 8 + every_other_bit(value >> 1)
                                                    : every_other_bit(value)];
    if (reg->bplcon0 & PF_BPL_HAM)
        return pf_colour_modify(reg->colour, held, value);
    return value < 32 ? reg->colour[value] : pf_colour_half(reg->colour[value - 32]);
}

static uint16_t window_colour(const denise *chip, unsigned value, unsigned sprites) {
    if (!sprites)
        return chip->held;
    int pair = __builtin_ctz(sprites) / 4;
    if (hides_pair(&chip->reg, value, pair))
        return chip->held;
    return chip->reg.colour[pair_register(&chip->reg, pair, sprites >> 4 * pair & 15)];
}

static unsigned collisions(const pf_registers *reg, unsigned value, unsigned sprites) {
    unsigned control = reg->clxcon, unlike = (value ^ control) & control >> 6;
    bool even = !(unlike & EVEN_PLANES);
    bool odd = !(unlike & ODD_PLANES) && (even || reg->bplcon0 & PF_BPL_DUAL);
    if (!sprites)
        return odd && even;
    unsigned pairs = 0;
    for (int pair = 0; pair < SPRITE_PAIRS; pair++)
        if (sprites >> 4 * pair & (control >> (12 + pair) & 1 ? 15 : 3))
            pairs |= 1U << pair;
    unsigned found = (odd && even) | (odd ? pairs << 1 : 0) | (even ? pairs << 5 : 0), bit = 9;
    for (int one = 0; one < SPRITE_PAIRS; one++)
        for (int other = one + 1; other < SPRITE_PAIRS; other++)
            found |= (pairs >> one & pairs >> other & 1) << bit++;
    return found;
}

static void follow_window(denise *chip, int x) {
    bool opens = x == pf_window_first_x(&chip->reg) && x >= PF_FIRST_COMPARED_X;
    chip->open = (chip->open || opens) && x != pf_window_end_x(&chip->reg);
}

static int sooner(int x, int next, int candidate) {
    return candidate > x && candidate < next ? candidate : next;
}

// The next x, up to `next`, at which the beam matches a register.
static int next_match(const denise *chip, int x, int next) {
    next = sooner(x, next, pf_window_first_x(&chip->reg));
    next = sooner(x, next, pf_window_end_x(&chip->reg));
    for (int parity = 0; parity < 2; parity++)
        if (chip->loading[parity])
            next = sooner(x, next, x + 1 + pixels_to_load(chip, parity, x + 1));
    for (unsigned rest = chip->reg.armed; rest; rest &= rest - 1)
        next = sooner(x, next, pf_sprite_x(&chip->reg.sprite[__builtin_ctz(rest)]));
    return next;
}

// Shifts out pixels over which nothing else happens, and returns their collisions.
static unsigned shift_out(denise *chip, int count, bool detect, uint16_t *restrict colours) {
    bool hires = chip->reg.bplcon0 & PF_BPL_HIRES, shows = chip->open && chip->latched;
    unsigned found = 0;
    for (; count > 0; count--, colours += 2) {
        unsigned sprites = shift_sprites(chip);
        for (int half = 0; half <= hires; half++) {
            unsigned value = shift_planes(chip);
            chip->held =
                shows ? playfield_colour(&chip->reg, chip->held, value) : chip->reg.colour[0];
            colours[1] = colours[half] = window_colour(chip, value, shows ? sprites : 0);
            if (shows && detect)
                found |= collisions(&chip->reg, value, sprites);
        }
    }
    return found;
}

uint16_t pf_pixels_run_line(pf_beam *beam, const pf_registers *before, const pf_line_events *events,
                            pf_line_colours colours) {
    denise chip = {.reg = *before, .open = beam->columns_open};
    pf_timed_write placed[PF_LINE_CLOCKS];
    place(events, placed);
    const pf_timed_write *write = placed, *writes_end = placed + events->write_count;
    const pf_latch *latch = events->latches, *latches_end = latch + events->latch_count;
    unsigned found = 0;
    for (int x = 0, next; x < PF_LINE_PIXELS; x = next) {
        load_planes(&chip, x);
        load_sprites(&chip, x);
        for (; write < writes_end && write->time == x; write++) {
            pf_registers_write(&chip.reg, write->offset, write->value);
            load_sprites(&chip, x); // at this one pixel, the old place and the new both match
        }
        if (latch < latches_end && latch->x == x) {
            chip.latched = latch++;
            chip.loading[0] = chip.loading[1] = true;
        }
        follow_window(&chip, x);
        next = latch < latches_end ? latch->x : PF_LINE_PIXELS;
        next = next_match(&chip, x, write < writes_end ? sooner(x, next, write->time) : next);
        found |= shift_out(&chip, next - x, beam->chips->detect_collisions, colours + 2 * x);
    }
    beam->columns_open = chip.open;
    return (uint16_t)found;
}
