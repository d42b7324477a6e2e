// The blitter, against values worked from the hardware's documents.
#include "tests/amiga/rig.h"

enum { A_AT = 0x3000, B_AT = 0x3100, D_AT = 0x3200, FILL = PF_BLIT_DESCENDING };

static uint32_t pair_at(uint32_t address) {
    return (uint32_t)pf_chips_peek(rig, address) << 16 | pf_chips_peek(rig, address + 2);
}

// Blits a row of two words on the plain path and on the tuned one.
static uint32_t blit(uint16_t con0, uint16_t con1, uint16_t last_mask, uint32_t a, uint32_t b,
                     uint32_t c) {
    uint32_t results[2];
    for (int tuned = 0; tuned < 2; tuned++) {
        rig_start(0);
        rig->path = tuned ? PF_PATH_PORTABLE : PF_PATH_PLAIN;
        rig_load(A_AT, WORDS(a >> 16, a));
        rig_load(B_AT, WORDS(b >> 16, b));
        rig_load(D_AT, WORDS(c >> 16, c));
        int start = con1 & PF_BLIT_DESCENDING ? 2 : 0;
        rig_write(WORDS(PF_BLTCON0, con0, PF_BLTCON1, con1, PF_BLTAFWM, 0xFFFF, PF_BLTALWM,
                        last_mask, PF_BLTAPT + 2, A_AT + start, PF_BLTBPT + 2, B_AT + start,
                        PF_BLTCPT + 2, D_AT + start, PF_BLTDPT + 2, D_AT + start, PF_BLTSIZE,
                        0x42));
        results[tuned] = pair_at(D_AT);
    }
    assert_int_equal(results[0], results[1]);
    return results[0];
}

TEST(example_7_shifts_and_minterms) {
    assert_int_equal(blit(0x4FCA, 0x4000, 0, 0xFFFFFFFF, 0x12340000, 0xAAAAAAAA), 0xA1234AAA);
    assert_int_equal(blit(0x49F0, 0, 0xFFFF, 0x12345678, 0, 0), 0x01234567);
    assert_int_equal(blit(0x49F0, PF_BLIT_DESCENDING, 0xFFFF, 0x12345678, 0, 0), 0x23456780);
    assert_int_equal(blit(0x0BFA, 0, 0xFFFF, 0x0FF0, 0, 0xAAAA), 0xAFFA);
}

static uint32_t fill(uint16_t how) {
    return blit(0x09F0, FILL | how, 0xFFFF, 0x2418, 0, 0);
}

// The left word shows that the carry goes on from the right one.
TEST(example_8_fills) {
    assert_int_equal(fill(PF_BLIT_FILL_INCLUSIVE), 0x3C18);
    assert_int_equal(fill(PF_BLIT_FILL_EXCLUSIVE), 0x1C08);
    assert_int_equal(fill(PF_BLIT_FILL_INCLUSIVE | PF_BLIT_FILL_CARRY), 0xFFFFE7FF);
    assert_int_equal(fill(PF_BLIT_FILL_EXCLUSIVE | PF_BLIT_FILL_CARRY), 0xFFFFE3F7);
}

TEST(an_ascending_fill_carries_on_to_the_word_on_the_right) {
    assert_int_equal(blit(0x09F0, PF_BLIT_FILL_INCLUSIVE, 0xFFFF, 0x01000010, 0, 0), 0xFF00001F);
}

TEST(every_minterm_is_its_own_truth_table) {
    for (uint16_t minterm = 0; minterm < 256; minterm++) {
        assert_int_equal(blit(0x0F00 | minterm, 0, 0xFFFF, 0xF0F0F0F0, 0xCCCCCCCC, 0xAAAAAAAA),
                         minterm * 0x01010101U);
        assert_int_equal(!(pf_chips_read(rig, PF_DMACONR) & PF_DMA_BLIT_ZERO), minterm != 0);
    }
}

TEST(shifts_carry_across_rows_and_pointers_end_past_the_modulo) {
    rig_start(0);
    rig_load(A_AT, WORDS(0x1234, 0xEEEE, 0x5678));
    rig_write(WORDS(PF_BLTCON0, 0x49F0, PF_BLTAFWM, 0xFFFF, PF_BLTALWM, 0xFFFF, PF_BLTAMOD, 2,
                    PF_BLTAPT + 2, A_AT, PF_BLTDPT + 2, D_AT, PF_BLTSIZE, 2 << 6 | 1));
    assert_int_equal(pair_at(D_AT), 0x01234567);
    assert_int_equal(rig->reg.blitter.pointer[PF_CHANNEL_A], A_AT + 8);
    assert_int_equal(rig->reg.blitter.pointer[PF_CHANNEL_B], 0);
}

TEST(addresses_wrap_and_a_blit_waits_for_dma) {
    rig_start(0);
    pf_chips_write_pointer(rig, PF_BLTDPT, 0xFFFFFFFF);
    rig_write(WORDS(PF_DMACON, PF_DMA_BLITTER, PF_BLTCON0, 0x01FF, PF_BLTSIZE, 0x42));
    assert_true(pf_chips_read(rig, PF_DMACONR) & PF_DMA_BLIT_BUSY);
    assert_int_equal(pair_at(PF_CHIP_BYTES - 2), 0);
    rig_write(WORDS(PF_DMACON, PF_DMA_SET | PF_DMA_BLITTER));
    assert_int_equal(pair_at(PF_CHIP_BYTES - 2), 0xFFFFFFFF);
    assert_false(pf_chips_read(rig, PF_DMACONR) & PF_DMA_BLIT_BUSY);
}

// A line from (0, 0) to (7, 1), on a bitmap one word wide.
static uint32_t line(uint16_t pattern, uint16_t one_dot) {
    rig_start(0);
    rig_write(WORDS(PF_BLTCON0, 0x0BCA, PF_BLTCON1, 0xF051 | one_dot, PF_BLTAFWM, 0xFFFF,
                    PF_BLTALWM, 0xFFFF, PF_BLTADAT, 0x8000, PF_BLTBDAT, pattern, PF_BLTAPT + 2,
                    (uint16_t)(4 - 14), PF_BLTAMOD, (uint16_t)(4 - 28), PF_BLTBMOD, 4, PF_BLTCMOD,
                    2, PF_BLTDMOD, 2, PF_BLTCPT + 2, D_AT, PF_BLTDPT + 2, D_AT, PF_BLTSIZE,
                    8 << 6 | 2));
    return pair_at(D_AT);
}

TEST(lines_have_patterns_and_one_dot_a_row) {
    assert_int_equal(line(0xFFFF, 0), 0xF0000F00);
    assert_int_equal(line(0xC5FF, 0), 0xC0000500);
    assert_int_equal(line(0xFFFF, PF_LINE_ONE_DOT), 0x80000800);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(example_7_shifts_and_minterms),
        cmocka_unit_test(example_8_fills),
        cmocka_unit_test(an_ascending_fill_carries_on_to_the_word_on_the_right),
        cmocka_unit_test(every_minterm_is_its_own_truth_table),
        cmocka_unit_test(shifts_carry_across_rows_and_pointers_end_past_the_modulo),
        cmocka_unit_test(addresses_wrap_and_a_blit_waits_for_dma),
        cmocka_unit_test(lines_have_patterns_and_one_dot_a_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
