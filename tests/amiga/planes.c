// Planes, windows, sprites, priorities and collisions, against values worked from the hardware's
// documents. The rig's colour register n holds n.
#include "tests/amiga/rig.h"

enum { SINGLE_5 = 0x5200, DUAL_6 = 0x6600, NO_SPRITE = -1 };

// What one pixel shows, with a sprite over it in its first colour.
static unsigned shown(uint16_t bplcon0, uint16_t bplcon2, unsigned value, int sprite) {
    rig_start(bplcon0);
    rig_write(WORDS(PF_BPLCON2, bplcon2));
    rig_plot(10, 10, value);
    if (sprite != NO_SPRITE)
        rig_sprite(sprite, 10, 10, 0x8000, 0, false);
    rig_frame();
    return rig_colour(10, 10);
}

TEST(example_1_planes_choose_registers) {
    assert_int_equal(shown(SINGLE_5, 0x24, 0x13, NO_SPRITE), 19);
    assert_int_equal(shown(DUAL_6, 0x24, 0x13, NO_SPRITE), 5);
    assert_int_equal(shown(DUAL_6, 0x64, 0x13, NO_SPRITE), 9);
    assert_int_equal(shown(DUAL_6, 0x24, 0x0A, NO_SPRITE), 11);
    assert_int_equal(shown(DUAL_6, 0x24, 0x2A, NO_SPRITE), 15);
    assert_int_equal(shown(DUAL_6, 0x24, 0, NO_SPRITE), 0);
}

TEST(example_2_playfields_hide_sprites) {
    assert_int_equal(shown(SINGLE_5, 0x08, 5, 0), 17);
    assert_int_equal(shown(SINGLE_5, 0x08, 5, 2), 5);
    assert_int_equal(shown(SINGLE_5, 0x08, 0, 2), 21);
    assert_int_equal(shown(SINGLE_5, 0x04, 5, 0), 5);
    assert_int_equal(shown(DUAL_6, 0x50, 1, 0), 1);
    assert_int_equal(shown(DUAL_6, 0x50, 2, 0), 17);
    assert_int_equal(shown(DUAL_6, 0x50, 3, 0), 17); // the playfield that shows decides
    assert_int_equal(shown(DUAL_6, 0x50, 2, 4), 9);
}

TEST(example_3_ham_and_half_brite) {
    static const unsigned values[] = {0x2F, 0x1A, 0x35, 0x01, 0x17};
    static const unsigned wanted[] = {0xF23, 0xF2A, 0xF5A, 0xF80, 0xF87};
    rig_start(0x6A00);
    rig_write(WORDS(PF_COLOR00, 0x123, PF_COLOR00 + 2, 0xF80));
    for (int x = 0; x < 5; x++)
        rig_plot(x, 0, values[x]);
    rig_frame();
    for (int x = 0; x < 5; x++)
        assert_int_equal(rig_colour(x, 0), wanted[x]);

    rig_sprite(0, 1, 0, 0x8000, 0, false); // which leaves the held colour alone
    rig_frame();
    assert_int_equal(rig_colour(1, 0), 17);
    assert_int_equal(rig_colour(2, 0), 0xF5A);

    rig_start(0x6200);
    rig_write(WORDS(PF_COLOR00 + 2, 0xF83));
    rig_plot(0, 0, 33);
    rig_frame();
    assert_int_equal(rig_colour(0, 0), 0x741);
}

TEST(example_4_windows) {
    rig_start(0x1200);
    memset(rig->ram + RIG_PLANES_AT, 0xFF, RIG_PLANE_BYTES);
    rig_frame();
    assert_int_equal(rig_colour(0, 0), 1);
    assert_int_equal(rig_colour(319, 255), 1);
    assert_int_equal(rig_after()->reg.plane[0], RIG_PLANES_AT + 256 * 40);

    rig_write(WORDS(PF_DIWSTOP, 0xF4C0, PF_DIWSTRT, 0x2D82));
    rig_frame();
    assert_int_equal(rig_colour(1, 1) & rig_colour(318, 199), 1);
    assert_int_equal(rig_colour(1, 0) | rig_colour(0, 1), 0);
    assert_int_equal(rig_colour(319, 199) | rig_colour(318, 200), 0);
}

// An interleaved bitmap 640 wide, of 5 planes, with pixel (37, 1) in colour 17.
static void scroll(int pointer, uint16_t bplcon1) {
    rig_start(SINGLE_5);
    rig_write(WORDS(PF_DDFSTRT, 0x30, PF_BPL1MOD, 358, PF_BPL2MOD, 358, PF_BPLCON1, bplcon1));
    for (int plane = 0; plane < 5; plane++)
        pf_chips_write_pointer(rig, PF_BPL1PT + 4 * plane, RIG_PLANES_AT + 80 * plane + pointer);
    rig->ram[RIG_PLANES_AT + 400 + 4] = rig->ram[RIG_PLANES_AT + 400 + 4 * 80 + 4] = 0x04;
    rig_frame();
}

TEST(example_4_scrolling) {
    scroll(4, 0xBB);
    assert_int_equal(rig_colour(0, 1), 17);
    assert_int_equal(rig_colour(1, 1), 0);
    scroll(-2, 0);
    assert_int_equal(rig_colour(37, 1), 17);
}

TEST(each_playfield_has_its_own_delay) {
    rig_start(DUAL_6);
    rig_write(WORDS(PF_BPLCON1, 0x73));
    rig_plot(20, 0, 3);
    rig_frame();
    assert_int_equal(rig_colour(20, 0), 0);
    assert_int_equal(rig_colour(23, 0), 1);
    assert_int_equal(rig_colour(27, 0), 9);
}

// A sprite at (101, 220), 16 high, and then another on the same channel from `line`.
static void reuse_channel(int line) {
    rig_start(0x1200);
    rig_load(0x3000, WORDS(0x0872, 0x1807));
    for (int row = 0; row < 16; row++)
        rig_load(0x3004 + 4 * row, WORDS(0x8000, 0));
    rig_load(0x3044, WORDS(line << 8 | 0x40, (line + 1) << 8 | 6, 0, 0x8000, 0, 0));
    pf_chips_write_pointer(rig, PF_SPR0PT, 0x3000);
    rig_frame();
}

TEST(example_5_sprite_places) {
    reuse_channel(281);
    assert_int_equal(rig_colour(101, 220), 17);
    assert_int_equal(rig_colour(101, 235), 17);
    assert_int_equal(rig_colour(100, 220) | rig_colour(101, 219) | rig_colour(101, 236), 0);
    assert_int_equal(rig_colour(0, 281 - 44), 18);
    reuse_channel(280);
    assert_int_equal(rig_colour(0, 280 - 44) | rig_colour(0, 281 - 44), 0);
}

TEST(example_5_sprite_colours) {
    static const unsigned alone[] = {21, 22, 23, 0}, attached[] = {21, 18, 19, 24};
    rig_start(0x1200);
    rig_sprite(2, 101, 20, 0xA000, 0x6000, false);
    rig_frame();
    for (int i = 0; i < 4; i++)
        assert_int_equal(rig_colour(101 + i, 20), alone[i]);
    rig_sprite(3, 101, 20, 0x8000, 0x1000, true);
    rig_frame();
    for (int i = 0; i < 4; i++)
        assert_int_equal(rig_colour(101 + i, 20), attached[i]);
}

TEST(sprites_need_planes_and_a_turn_on_the_bus) {
    assert_int_equal(shown(0x0200, 0x24, 0, 0), 0);
    rig_start(0x1200);
    rig_sprite(5, 10, 10, 0x8000, 0, false);
    rig_sprite(7, 30, 10, 0x8000, 0, false);
    rig_frame();
    assert_int_equal(rig_colour(30, 10), 29);
    rig_write(WORDS(PF_DDFSTRT, 0x30));
    rig_frame();
    assert_int_equal(rig_colour(10, 10), 25);
    assert_int_equal(rig_colour(30, 10), 0);
}

TEST(an_armed_sprite_repeats_until_it_is_disarmed) {
    rig_start(0x1200);
    rig_write(WORDS(PF_DMACON, PF_DMA_SPRITES, PF_SPR0POS, 0x50, PF_SPR0DATA, 0x8000));
    rig_load(RIG_LIST_AT, WORDS(0x6407, 0xFFFE, PF_SPR0CTL, 0, 0xFFFF, 0xFFFE));
    rig_frame();
    assert_int_equal(rig_colour(32, 0), 17);
    assert_int_equal(rig_colour(32, 55), 17);
    assert_int_equal(rig_colour(32, 56), 0);
}

static unsigned collisions(uint16_t bplcon0, uint16_t clxcon, unsigned value, unsigned sprites) {
    rig_start(bplcon0);
    rig->detect_collisions = true;
    rig_write(WORDS(PF_CLXCON, clxcon));
    rig_plot(10, 10, value);
    for (int channel = 0; channel < PF_SPRITE_CHANNELS; channel++)
        if (sprites >> channel & 1)
            rig_sprite(channel, 10, 10, 0x8000, 0, false);
    rig_frame();
    return pf_chips_read(rig_after(), PF_CLXDAT);
}

TEST(example_9_collisions) {
    assert_int_equal(collisions(DUAL_6, 0x00C3, 1, 0x1), 0x8002);
    assert_int_equal(collisions(0x6200, 0x00C3, 1, 0x1), 0x8000);
    assert_int_equal(collisions(DUAL_6, 0x00C3, 3, 0x5), 0x8267);
    assert_int_equal(collisions(DUAL_6, 0x00C3, 0, 0x6), 0x8000);
    assert_int_equal(collisions(DUAL_6, 0x10C3, 0, 0x6), 0x8200);
    assert_int_equal(collisions(DUAL_6, 0, 0, 0), 0x8001);
    assert_int_equal(pf_chips_read(rig_after(), PF_CLXDAT), 0x8000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(example_1_planes_choose_registers),
        cmocka_unit_test(example_2_playfields_hide_sprites),
        cmocka_unit_test(example_3_ham_and_half_brite),
        cmocka_unit_test(example_4_windows),
        cmocka_unit_test(example_4_scrolling),
        cmocka_unit_test(each_playfield_has_its_own_delay),
        cmocka_unit_test(example_5_sprite_places),
        cmocka_unit_test(example_5_sprite_colours),
        cmocka_unit_test(sprites_need_planes_and_a_turn_on_the_bus),
        cmocka_unit_test(an_armed_sprite_repeats_until_it_is_disarmed),
        cmocka_unit_test(example_9_collisions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
