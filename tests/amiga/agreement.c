// The tuned paths against the plain one, on seeded random registers, Copper lists and blits.
#include "sim/amiga/blitter.h"
#include "sim/amiga/frame.h"
#include "tests/support/levels.h"
#include "tests/support/test.h"

enum {
    FRAMES = 1500, // a third of them gray; as many under the sanitizers
    LIST_AT = 0x1000,
    SPRITES_AT = 0x4000,
    SPRITE_LIST_BYTES = 0x800,
    MAX_INSTRUCTIONS = 300,
};

static pf_rng rng;

static unsigned below(unsigned count) {
    return pf_rng_below(&rng, count);
}

static bool one_in(unsigned count) {
    return pf_rng_one_in(&rng, count);
}

static uint16_t any_word(void) {
    return (uint16_t)pf_rng_next(&rng);
}

// Noise, blank memory and a few specks by turns, so that rows are often nearly alike.
static void fill_memory(pf_chips *chips) {
    for (uint32_t address = 0; address < PF_CHIP_BYTES; address += 2) {
        unsigned kind = address / 0x8000 % 4;
        uint16_t word = kind == 0 ? any_word() : kind == 1 ? 0x0FF0 : 0;
        pf_chips_poke(chips, address, word ^ (kind && one_in(100) ? 1 << below(16) : 0));
    }
}

static uint32_t any_address(void) {
    return one_in(8) ? below(4000) - 2000 : below(PF_CHIP_BYTES);
}

// Mostly a value that shows something, and sometimes any at all.
static uint16_t value_for(unsigned offset) {
    if (one_in(12))
        return any_word();
    switch (offset) {
    case PF_DIWSTRT:
        return PF_STANDARD_DIWSTRT + (one_in(4) ? any_word() & 0x3F3F : 0);
    case PF_DIWSTOP:
        return one_in(4) ? PF_STANDARD_DIWSTOP - below(100) : (0x80 + below(0x40)) << 8 | 0xC1;
    case PF_DDFSTRT:
        return one_in(3)   ? PF_STANDARD_DDFSTRT
               : one_in(4) ? 0x18 + below(0x30)
                           : PF_SCROLLING_DDFSTRT;
    case PF_DDFSTOP:
        return PF_STANDARD_DDFSTOP;
    case PF_DMACON:
        return PF_DMA_SET | PF_DMA_ALL;
    case PF_BPLCON0:
        return (one_in(16) ? 0 : 1 + below(6)) << PF_BPL_COUNT_SHIFT |
               (one_in(3) ? PF_BPL_DUAL : 0) | (one_in(10) ? PF_BPL_HAM : 0) |
               (one_in(40) ? PF_BPL_HIRES : 0);
    case PF_BPLCON1:
        return one_in(3) ? 0 : any_word();
    case PF_BPL1MOD:
    case PF_BPL2MOD:
        return (uint16_t)(below(200) - 60);
    default:
        return any_word();
    }
}

static const uint16_t display_registers[] = {PF_DIWSTRT, PF_DIWSTOP, PF_DDFSTRT, PF_DDFSTOP,
                                             PF_DMACON,  PF_BPLCON0, PF_BPLCON1, PF_BPLCON2,
                                             PF_BPL1MOD, PF_BPL2MOD, PF_COPCON};

static unsigned any_register(void) {
    if (one_in(2))
        return PF_COLOR00 + 2 * below(PF_COLOUR_REGISTERS);
    if (one_in(3))
        return display_registers[below(PF_COUNT(display_registers) - 1)];
    return one_in(40) ? 2 * below(0x100) : PF_BPL1PT + 2 * below((PF_COLOR00 - PF_BPL1PT) / 2);
}

// Often near an end of the fetch, where a write just makes a line or just misses it.
static unsigned any_clock(void) {
    return one_in(4) ? 0 : one_in(3) ? below(0x100) : one_in(2) ? below(0x48) : 0xC8 + below(0x1C);
}

static void write_copper_list(pf_chips *chips) {
    uint32_t address = LIST_AT;
    for (unsigned left = below(MAX_INSTRUCTIONS) >> below(6), line = 30; left > 0; left--) {
        unsigned first = any_register(), second = value_for(first);
        if (one_in(3)) {
            line += below(12);
            first = line << 8 | any_clock() | 1;
            second = one_in(10) ? any_word() : 0xFFFE;
        }
        pf_chips_poke(chips, address, (uint16_t)first);
        pf_chips_poke(chips, address + 2, (uint16_t)second);
        address += 4;
    }
    pf_chips_poke(chips, address, one_in(20) ? PF_COPJMP1 : 0xFFFF);
    pf_chips_poke(chips, address + 2, 0xFFFE);
    pf_chips_write_pointer(chips, PF_COP1LC, one_in(20) ? any_address() : LIST_AT);
}

// Sprites crowd round one column, so that they overlap each other and the window's edges.
static void write_sprite_lists(pf_chips *chips) {
    unsigned crowd = 0x60 + below(0x160), spread = 1 + below(40);
    for (unsigned channel = 0; channel < PF_SPRITE_CHANNELS; channel++) {
        uint32_t address = SPRITES_AT + channel * SPRITE_LIST_BYTES;
        pf_chips_write_pointer(chips, PF_SPR0PT + 4 * channel,
                               one_in(10) ? any_address() : address);
        for (unsigned line = 20 + below(60), end; line < 300; line = end + below(30)) {
            unsigned x = crowd + below(spread);
            end = line + 1 + below(40);
            pf_chips_poke(chips, address, (uint16_t)(line << 8 | (x >> 1 & 0xFF)));
            pf_chips_poke(chips, address + 2,
                          (uint16_t)(end << 8 | (any_word() & PF_SPRITE_ATTACH) | line >> 8 << 2 |
                                     end >> 8 << 1 | (x & 1)));
            address += 4 * (1 + end - line);
        }
    }
}

static void set_up_frame(pf_chips *chips) {
    pf_chips_reset(chips);
    for (size_t i = 0; i < PF_COUNT(display_registers); i++)
        pf_chips_write(chips, display_registers[i], value_for(display_registers[i]));
    for (unsigned index = 0; index < PF_COLOUR_REGISTERS; index++)
        pf_chips_write(chips, PF_COLOR00 + 2 * index, any_word());
    uint32_t near = any_address();
    bool together = one_in(2);
    for (unsigned plane = 0; plane < PF_MAX_PLANES; plane++)
        pf_chips_write_pointer(chips, PF_BPL1PT + 4 * plane,
                               together ? near + 40 * plane : any_address());
    write_copper_list(chips);
    write_sprite_lists(chips);
}

static pf_chips *new_chips(pf_path path) {
    pf_chips *chips = pf_chips_create(path);
    assert_that(chips, "no memory");
    return chips;
}

// Runs a frame on a copy of the chips, as a Copper list may blit.
static void run_copy(const pf_chips *chips, pf_chips *copy, pf_path path, bool gray, uint8_t *out) {
    *copy = *chips;
    copy->path = path;
    copy->avx512 = pf_simd_chosen() == PF_SIMD_AVX512;
    (gray ? pf_frame_gray : pf_frame_rgb)(copy, out);
}

TEST(every_path_makes_the_same_pictures) {
    static uint8_t wanted[PF_RGB_BYTES], got[PF_RGB_BYTES];
    pf_chips *chips = new_chips(PF_PATH_PLAIN), *copy = new_chips(PF_PATH_PLAIN);
    rng = pf_rng_seed(0);
    fill_memory(chips);
    int detailed = 0;
    for (int seed = 0; seed < FRAMES; seed++) {
        rng = pf_rng_seed(seed);
        set_up_frame(chips);
        bool gray = seed % 3 == 0;
        size_t bytes = gray ? PF_GRAY_BYTES : PF_RGB_BYTES;
        run_copy(chips, copy, PF_PATH_PLAIN, gray, wanted);
        pf_registers after = copy->reg;
        FOR_EACH_LEVEL (level) {
            memset(got, 0xA5, bytes);
            run_copy(chips, copy, pf_chips_best_path(), gray, got);
            assert_that(memcmp(copy->reg.plane, after.plane, sizeof after.plane) == 0 &&
                            memcmp(copy->reg.sprite, after.sprite, sizeof after.sprite) == 0,
                        "seed %d leaves other registers at level %d", seed, level);
            size_t same = 0;
            if (memcmp(got, wanted, bytes) != 0)
                while (got[same] == wanted[same])
                    same++;
            assert_that(got[same] == wanted[same], "seed %d differs at level %d, in byte %zu", seed,
                        level, same);
        }
        const uint8_t *row = wanted + (gray ? 20 * PF_GRAY_SIDE : 60 * 3 * PF_SCREEN_WIDTH);
        detailed += memcmp(row, row + 3, (gray ? PF_GRAY_SIDE : 3 * PF_SCREEN_WIDTH) - 3) != 0;
    }
    assert_that(detailed > FRAMES / 2, "only %d frames showed anything", detailed);
    free(chips);
    free(copy);
}

static uint16_t any_mask(void) {
    return one_in(2) ? 0xFFFF : any_word();
}

static void set_up_blit(pf_chips *chips) {
    static const uint16_t common[] = {0x0100, 0x09F0, 0x0FCA, 0x07CA, 0x0BFA, 0x03FA, 0x030A};
    uint16_t shift = one_in(3) ? 0 : any_word() & 0xF000;
    pf_chips_write(chips, PF_BLTCON0, one_in(3) ? any_word() : common[below(7)] | shift);
    pf_chips_write(chips, PF_BLTCON1,
                   one_in(8) ? any_word()
                             : (one_in(2) ? shift : any_word() & 0xF000) |
                                   (one_in(4) ? PF_BLIT_DESCENDING : 0));
    pf_chips_write(chips, PF_BLTAFWM, any_mask());
    pf_chips_write(chips, PF_BLTALWM, one_in(4) ? 0 : any_mask() & (one_in(2) ? 0x0FF0 : 0xFFFF));
    uint32_t target = any_address();
    uint16_t target_modulo = one_in(4) ? 0 : (uint16_t)(below(80) - 10);
    for (unsigned channel = 0; channel < PF_BLITTER_CHANNELS; channel++) {
        bool is_target = channel == PF_CHANNEL_D || (channel == PF_CHANNEL_C && !one_in(8));
        uint32_t other = one_in(8) ? target + below(64) - 32 : any_address();
        pf_chips_write_pointer(chips, PF_BLTCPT + 4 * channel, is_target ? target : other);
        pf_chips_write(chips, PF_BLTCMOD + 2 * channel,
                       is_target ? target_modulo : (uint16_t)(below(12) - 4));
        pf_chips_write(chips, PF_BLTCDAT + 2 * channel, any_mask());
    }
}

TEST(every_path_makes_the_same_blits) {
    pf_chips *chips[] = {new_chips(PF_PATH_PLAIN), new_chips(PF_PATH_PORTABLE)};
    for (int seed = 0; seed < 20000; seed++) {
        for (int i = 0; i < 2; i++) {
            rng = pf_rng_seed(seed);
            if (seed % 1000 == 0)
                fill_memory(chips[i]);
            pf_chips_reset(chips[i]);
            pf_chips_write(chips[i], PF_DMACON, PF_DMA_SET | PF_DMA_ALL);
            set_up_blit(chips[i]);
            unsigned words = 1 + below(one_in(2) ? 4 : PF_MAX_BLIT_WORDS);
            pf_chips_write(chips[i], PF_BLTSIZE, pf_blitter_size((int)words, 1 + (int)below(10)));
        }
        const pf_blitter *plain = &chips[0]->reg.blitter, *tuned = &chips[1]->reg.blitter;
        assert_that(plain->zero == tuned->zero, "seed %d: the zero flag differs", seed);
        assert_memory_equal(plain->pointer, tuned->pointer, sizeof plain->pointer);
        if (seed % 20 == 19)
            assert_that(memcmp(chips[0]->ram, chips[1]->ram, PF_CHIP_BYTES) == 0,
                        "memory differs by seed %d", seed);
    }
    free(chips[0]);
    free(chips[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_makes_the_same_pictures),
        cmocka_unit_test(every_path_makes_the_same_blits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
