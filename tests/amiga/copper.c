// The Copper's instructions and their timing.
#include "sim/amiga/budget.h"
#include "tests/amiga/rig.h"

enum { RED = 0xF00, GREEN = 0x0F0, BLUE = 0x00F, OTHER_LIST_AT = 0x1800 };

#define END 0xFFFF, 0xFFFE

static void run(const uint16_t *list, size_t count) {
    rig_load(RIG_LIST_AT, list, count);
    rig_frame();
}

static void assert_rows(int first, int last, unsigned colour) {
    for (int y = first; y <= last; y++)
        assert_that(rig_colour(0, y) == colour && rig_colour(319, y) == colour,
                    "row %d is not %03X", y, colour);
}

TEST(example_6_waits_past_line_255) {
    rig_start(0);
    run(WORDS(0x180, RED, 0x6407, 0xFFFE, 0x180, GREEN, 0xFFDF, 0xFFFE, 0x1007, 0xFFFE, 0x180, BLUE,
              END));
    assert_rows(0, 55, RED);
    assert_rows(56, 227, GREEN);
    assert_rows(228, 255, BLUE);
    run(WORDS(0x180, RED, 0x6407, 0xFFFE, 0x180, GREEN, 0x1007, 0xFFFE, 0x180, BLUE, END));
    assert_rows(56, 255, BLUE);
}

TEST(colours_change_along_a_line_8_pixels_apart) {
    rig_start(0);
    run(WORDS(0x6481, 0xFFFE, 0x180, RED, 0x180, GREEN, END));
    int x = 2 * 0x80 + 4 - 0x81;
    assert_int_equal(rig_colour(x - 1, 56), 0);
    assert_int_equal(rig_colour(x, 56), RED);
    assert_int_equal(rig_colour(x + 7, 56), RED);
    assert_int_equal(rig_colour(x + 8, 56), GREEN);
    assert_rows(57, 255, GREEN);
}

TEST(planes_go_off_and_on_at_the_next_fetch) {
    rig_start(0x1200);
    memset(rig->ram + RIG_PLANES_AT, 0xFF, RIG_PLANE_BYTES);
    run(WORDS(0x6461, 0xFFFE, PF_BPLCON0, 0, 0x7061, 0xFFFE, PF_BPLCON0, 0x1200, END));
    assert_rows(0, 55, 1);
    assert_int_equal(rig_colour(79, 56) << 4 | rig_colour(80, 56), 0x10);
    assert_rows(57, 67, 0);
    assert_int_equal(rig_colour(79, 68) << 4 | rig_colour(80, 68), 0x01);
    assert_rows(69, 255, 1);
}

TEST(a_masked_wait_and_a_skip_make_a_loop) {
    rig_start(0);
    pf_chips_write_pointer(rig, PF_COP2LC, OTHER_LIST_AT);
    rig_load(OTHER_LIST_AT, WORDS(0x0081, 0x80FE, 0x180, RED, 0x00E1, 0x80FE, 0x180, GREEN, 0x5001,
                                  0xFF01, PF_COPJMP2, 0, END));
    run(WORDS(0x4001, 0xFFFE, PF_COPJMP2, 0, END));
    for (int y = 0x41 - 44; y < 0x50 - 44; y++) {
        assert_int_equal(rig_colour(0, y), GREEN);
        assert_int_equal(rig_colour(319, y), RED);
    }
    assert_rows(0x50 - 44, 255, GREEN);
}

TEST(a_skip_cancels_only_a_move) {
    rig_start(0);
    run(WORDS(0x0001, 0xFFFF, 0x180, RED, 0x0001, 0xFFFF, 0x6407, 0xFFFE, 0x180, BLUE, END));
    assert_rows(0, 55, 0);
    assert_rows(56, 255, BLUE);
}

TEST(the_blitter_needs_the_danger_bit) {
    rig_start(0x1200);
    pf_chips_write_pointer(rig, PF_BLTDPT, RIG_PLANES_AT);
    run(WORDS(PF_BLTCON0, 0x01FF, PF_BLTSIZE, 1 << 6 | 20, 0x180, RED, END));
    assert_rows(0, 255, 0);
    assert_true(rig_after()->reg.quirks & PF_QUIRK_COPPER_HALTED);
    rig_write(WORDS(PF_COPCON, PF_COPPER_DANGER));
    rig_frame();
    assert_rows(0, 0, 1);
    assert_rows(1, 255, RED);
}

TEST(it_needs_its_dma) {
    rig_start(0);
    run(WORDS(0x180, RED, PF_DMACON, PF_DMA_COPPER, 0x180, BLUE, END));
    assert_rows(0, 255, RED);
    rig_write(WORDS(PF_DMACON, PF_DMA_MASTER));
    rig_frame();
    assert_rows(0, 255, 0);
}

TEST(an_endless_list_of_the_largest_blits_ends_with_the_frame) {
    rig_start(0);
    rig_write(WORDS(PF_COPCON, PF_COPPER_DANGER));
    run(WORDS(PF_BLTSIZE, 0, PF_COPJMP1, 0));
    assert_in_range(rig_after()->reg.blitter.words, 1, PF_FRAME_SLOTS / 2);
    assert_true(rig_after()->reg.quirks & PF_QUIRK_BUSY_BLITTER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(example_6_waits_past_line_255),
        cmocka_unit_test(colours_change_along_a_line_8_pixels_apart),
        cmocka_unit_test(planes_go_off_and_on_at_the_next_fetch),
        cmocka_unit_test(a_masked_wait_and_a_skip_make_a_loop),
        cmocka_unit_test(a_skip_cancels_only_a_move),
        cmocka_unit_test(the_blitter_needs_the_danger_bit),
        cmocka_unit_test(it_needs_its_dma),
        cmocka_unit_test(an_endless_list_of_the_largest_blits_ends_with_the_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
