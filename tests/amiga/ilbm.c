// Reading IFF pictures: small files made here, and public ones where they are to hand.
#include <unistd.h>

#include "sim/core/text_file.h"
#include "tests/amiga/iff.h"

#define SAMPLES TEST_SOURCE_ROOT "/../shared/data/ilbm/"

static void make_example(void) {
    iff_start(17, 1, 2, 1);
    iff_chunk("CMAP", BYTES("\x00\x00\x00\x10\x00\x00\x2F\x00\x00\x33\x00\x00"));
    iff_chunk("ANNO", BYTES("odd"));
    iff_chunk("BODY", BYTES("\xFD\xAA\x03\xFF\x00\x80\x00"));
}

TEST(example_10_byte_runs) {
    static const int wanted[] = {3, 2, 3, 2, 3, 2, 3, 2, 1, 0, 1, 0, 1, 0, 1, 0, 3};
    make_example();
    assert_ok(iff_show());
    for (int x = 0; x < 17; x++)
        assert_int_equal(iff_rgb[3 * x], 17 * wanted[x]);
}

TEST(a_file_cut_anywhere_says_so) {
    make_example();
    assert_fails(iff_show_part(0, PF_PATH_PLAIN), PF_INVALID, "empty");
    for (size_t size = 1; size < iff_file.size - 1; size++)
        assert_fails(iff_show_part(size, PF_PATH_PLAIN), PF_INVALID, "cut off");
    assert_ok(iff_show_part(iff_file.size - 1, PF_PATH_PLAIN)); // only the pad byte is missing
    iff_start(16, 3, 1, 1);
    iff_chunk("BODY", BYTES("\xFF\x01\x05\x01"));
    assert_fails(iff_show(), PF_INVALID, "ends in row 2 of 3");
}

TEST(other_kinds_are_refused_by_name) {
    static const char *const kinds[][2] = {
        {"FORM\0\0\0\4"
         "8SVX",
         "'8SVX' (a sound)"},
        {"FORM\0\0\0\4"
         "RGB8",
         "'RGB8' (an Impulse image)"},
        {"FORM\0\0\0\4"
         "\33[2J",
         "'?[2J'"},
        {"FOR4\0\0\0\4"
         "CIMG",
         "Maya"},
        {"LIST\0\0\0\4"
         "ILBM",
         "nothing in it"},
        {"FORM\0\0\0\4"
         "ANIM",
         "nothing in it"},
        {"FORM\0\0\0\4"
         "ILBM",
         "no BMHD"},
        {"PP20 and more", "PowerPacker"},
        {"\x89PNG and more", "not an IFF"},
    };
    for (size_t i = 0; i < PF_COUNT(kinds); i++) {
        iff_clear();
        iff_add(kinds[i][0], 12);
        assert_fails(iff_show(), PF_INVALID, kinds[i][1]);
    }
}

TEST(bad_headers_are_named) {
    make_example();
    iff_chunk("DCOL", BYTES("\4\4\4\0"));
    assert_fails(iff_show(), PF_INVALID, "DCOL");
    iff_start(0, 0, 0, 0);
    iff_chunk("CMAP", BYTES("abc"));
    assert_fails(iff_show(), PF_INVALID, "only a palette");
    iff_start(1, 1, 48, 0);
    assert_fails(iff_show(), PF_INVALID, "48 planes");
    iff_start(1, 1, 1, 3);
    assert_fails(iff_show(), PF_INVALID, "compression 3");
    iff_start(1, 1, 24, 2);
    assert_fails(iff_show(), PF_INVALID, "compression 2");
    memcpy(iff_file.data + 8, "PBM ", 4);
    assert_fails(iff_show(), PF_INVALID, "PBM of 24 planes");
    iff_start(0, 1, 1, 0);
    assert_fails(iff_show(), PF_INVALID, "0 by 1");
    iff_start(65535, 65535, 1, 0);
    assert_fails(iff_show(), PF_INVALID, "65535 by 65535");
    iff_start(1, 1, 1, 0);
    assert_fails(iff_show(), PF_INVALID, "no BODY");
}

// One pixel of value $21 in six planes, with no CAMG and a palette of so many entries.
static unsigned six_planes_with(size_t entries) {
    uint8_t palette[64][3] = {[1] = {0xE0, 0xE0, 0xE0}, [33] = {0x50, 0x60, 0x70}};
    iff_start(1, 1, 6, 0);
    iff_chunk("CMAP", palette, 3 * entries);
    iff_chunk("BODY", (uint8_t[12]){0x80, [10] = 0x80}, 12);
    assert_ok(iff_show());
    return iff_pixel(0, 0);
}

TEST(palettes_tell_modes_apart_and_may_be_missing) {
    assert_int_equal(six_planes_with(16), 0x110000);
    assert_int_equal(six_planes_with(32), 0x777777);
    assert_int_equal(six_planes_with(64), 0x556677);
    assert_contains(iff_report.notes[0], "64 free colours");
    iff_start(1, 2, 1, 1);
    iff_chunk("BODY", BYTES("\x80\xFD\x80")); // a code that does nothing, and a run across rows
    assert_ok(iff_show());
    assert_memory_equal(iff_rgb, "\xFF\xFF\xFF\xFF\xFF\xFF", 6);
}

// With no palette, 8 planes are the 256 grays.
static void assert_grays(const uint8_t *wanted, int width, int height) {
    assert_ok(iff_show());
    assert_int_equal(iff_picture.width, width);
    assert_int_equal(iff_picture.height, height);
    for (int i = 0; i < width * height; i++)
        assert_int_equal(iff_pixel(i % width, i / width), wanted[i] * 0x010101);
}

static void start_as(const char *form, int width, int height, int planes, int compression) {
    iff_clear();
    iff_open(form);
    iff_bmhd(width, height, planes, compression);
}

TEST(pbm_has_a_byte_a_pixel_in_even_rows) {
    static const uint8_t wanted[] = {1, 2, 200, 7, 7, 7};
    start_as("FORMPBM ", 3, 2, 8, 0);
    iff_chunk("BODY", BYTES("\1\2\xC8?\7\7\7?"));
    assert_grays(wanted, 3, 2);
    start_as("FORMPBM ", 3, 2, 4, 1); // a pixel has more planes than the header says
    iff_chunk("BODY", BYTES("\3\1\2\xC8?\xFD\7"));
    assert_grays(wanted, 3, 2);
    start_as("FORMPBM ", 1, 2, 2, 0); // but padding does not count
    iff_chunk("BODY", BYTES("\1?\3?"));
    assert_grays((uint8_t[]){0x55, 0xFF}, 1, 2);
    assert_true(iff_report.through_chips);
}

TEST(acbm_has_whole_planes) {
    for (int compression = 0; compression <= 1; compression++) {
        start_as("FORMACBM", 2, 2, 2, compression);
        assert_fails(iff_show(), PF_INVALID, "no ABIT");
        iff_open("ABIT");
        iff_add(BYTES("\x80\0\xC0\0\x40\0"));
        assert_fails(iff_show(), PF_INVALID, "ends in plane 2 of 2");
        iff_add(BYTES("\x80\0"));
        assert_grays((uint8_t[]){0x55, 0xAA, 0xFF, 0x55}, 2, 2);
    }
}

TEST(vertical_runs_go_down_each_column) {
    static const unsigned columns[2][4] = {{0x8001, 0x8001, 0x1234, 0x00FF},
                                           {0xF0F0, 0xAAAA, 0xAAAA, 0xAAAA}};
    uint8_t wanted[4 * 32];
    for (int i = 0; i < 4 * 32; i++)
        wanted[i] = columns[i % 32 / 16][i / 32] >> (15 - i % 16) & 1 ? 0xFF : 0;
    iff_start(32, 4, 1, 2);
    iff_open("BODY");
    iff_open("VDAT"); // twice, one as it is, a long two as they are, and a long three times
    iff_add(BYTES("\0\6\2\xFF\0\1"
                  "\x80\1"
                  "\x12\x34"
                  "\0\2\0\xFF\xF0\xF0"
                  "\0\3"));
    assert_fails(iff_show(), PF_INVALID, "VDAT for plane 1");
    iff_add_word(0xAAAA);
    assert_grays(wanted, 32, 4);
}

// A FORM of one pixel.
static void add_dot(uint8_t gray) {
    iff_open("FORMILBM");
    iff_bmhd(1, 1, 8, 0);
    iff_body(&gray, 1, 1, 8);
    iff_close();
}

static void add_other(const char *form, const char *id) {
    iff_open(form);
    iff_chunk(id, BYTES("odd"));
    iff_close();
}

TEST(an_animation_shows_its_first_frame) {
    iff_clear();
    iff_open("FORMANIM");
    add_dot(9);
    size_t first_frame = iff_file.size;
    add_other("FORMILBM", "DLTA");
    add_dot(200);
    assert_grays((uint8_t[]){9}, 1, 1);
    assert_string_equal(iff_report.notes[0], "this is the first of its 3 frames");
    for (size_t size = 1; size < first_frame - 1; size++)
        assert_fails(iff_show_part(size, PF_PATH_PLAIN), PF_INVALID, "cut off");
    for (size_t size = first_frame; size < iff_file.size; size++)
        assert_ok(iff_show_part(size, PF_PATH_PLAIN));
}

TEST(a_cat_shows_its_first_picture) {
    iff_clear();
    iff_open("CAT     ");
    add_other("FORMFTXT", "CHRS");
    assert_fails(iff_show(), PF_INVALID, "'FTXT' (text)");
    add_other("FORMILBM", "CMAP");
    iff_open("FORMDEEP"); // its thumbnail is not the picture
    add_dot(1);
    iff_close();
    iff_open("CAT ILBM");
    add_dot(2);
    iff_close();
    add_dot(3);
    assert_grays((uint8_t[]){2}, 1, 1);
    assert_string_equal(iff_report.notes[0], "this is the first of its 2 pictures");
    iff_clear();
    for (int depth = 0; depth < 17; depth++)
        iff_open("CAT     ");
    add_dot(4);
    assert_fails(iff_show(), PF_INVALID, "more than 16 deep");
}

static void add_palette_prop(const char *prop, const char *rgb) {
    iff_open(prop);
    iff_chunk("CMAP", rgb, 3);
    iff_close();
}

TEST(a_list_lends_its_properties) {
    iff_clear();
    iff_open("LISTILBM");
    iff_open("PROPILBM");
    iff_bmhd(1, 1, 8, 0);
    iff_chunk("CMAP", BYTES("\1\2\3"));
    iff_close();
    add_palette_prop("PROPPBM ", "PBM");
    iff_open("LISTILBM");
    add_palette_prop("PROPILBM", "end"); // with its LIST
    iff_close();
    iff_open("FORMILBM");
    iff_body((uint8_t[]){0}, 1, 1, 8);
    assert_ok(iff_show());
    assert_int_equal(iff_pixel(0, 0), 0x010203);
    iff_chunk("CMAP", BYTES("\4\5\6"));
    assert_ok(iff_show());
    assert_int_equal(iff_pixel(0, 0), 0x040506);
}

TEST(ham8_modifies_the_top_six_bits) {
    static const uint8_t pixels[] = {0x7F, 0x01, 0x80 | 0x20, 0xC0 | 0x01, 0x40};
    static const uint32_t wanted[] = {0x0102FF, 0x112233, 0x812233, 0x810633, 0x810603};
    iff_start(5, 1, 8, 0);
    iff_camg(IFF_HAM);
    iff_chunk("CMAP", BYTES("\1\2\3\x11\x22\x33"));
    iff_body(pixels, 5, 1, 8);
    assert_ok(iff_show());
    for (int x = 0; x < 5; x++)
        assert_int_equal(iff_pixel(x, 0), wanted[x]);
    assert_false(iff_report.through_chips);
    assert_contains(iff_report.notes[0], "HAM8");
}

TEST(deep_planes_are_red_green_blue_and_an_ignored_alpha) {
    for (int planes = 24; planes <= 32; planes += 8) {
        iff_start(2, 1, planes, 0);
        iff_camg(IFF_HAM);
        iff_open("BODY");
        for (int plane = 0; plane < planes; plane++)
            iff_add_word((0x80563412 >> plane & 1) << 15 | (0x00FF0001 >> plane & 1) << 14);
        assert_ok(iff_show());
        assert_int_equal(iff_pixel(0, 0), 0x123456);
        assert_int_equal(iff_pixel(1, 0), 0x0100FF);
    }
}

// One pixel of value 3 in two planes, with colours 1, 3 and 9 red, green and blue.
static unsigned two_planes_in(uint32_t camg) {
    iff_start(1, 1, 2, 0);
    iff_camg(camg);
    iff_chunk("CMAP", (uint8_t[10][3]){[1] = {0xFF}, [3] = {0, 0xFF}, [9] = {0, 0, 0xFF}}, 30);
    iff_body((uint8_t[]){3}, 1, 1, 2);
    assert_ok(iff_show());
    return iff_pixel(0, 0);
}

TEST(the_view_mode_is_heeded_unless_it_is_junk) {
    assert_int_equal(two_planes_in(IFF_DUAL), 0xFF0000);
    assert_int_equal(two_planes_in(0x21000 | IFF_DUAL | 0x40), 0x0000FF);
    assert_int_equal(two_planes_in(0xABCD0000 | IFF_DUAL | IFF_HAM), 0x00FF00);
    assert_int_equal(iff_report.note_count, 0);
    assert_int_equal(two_planes_in(IFF_HAM), 0x00FF00);
    assert_contains(iff_report.notes[0], "marked as HAM");
    assert_int_equal(two_planes_in(0x39024), 0x00FF00);
    assert_contains(iff_report.notes[0], "only later chips");
}

TEST(a_vast_claim_takes_no_memory_that_the_file_cannot_fill) {
    static const char *const forms[] = {"FORMILBM", "FORMPBM ", "FORMACBM"};
    for (int i = 0; i < 6; i++) {
        start_as(forms[i / 2], 1024, 65535, i < 2 ? 32 : 8, i % 2);
        iff_chunk("CTBL", (uint8_t[32]){0}, 32);
        iff_chunk(i < 4 ? "BODY" : "ABIT", BYTES("\x81\0\x81\0"));
        pf_ilbm picture;
        assert_fails(pf_ilbm_read(&picture, iff_file.data, iff_file.size, &test_error), PF_INVALID,
                     "cut off");
        assert_in_range(picture.body.capacity + picture.palettes.capacity, 0, 1000);
        pf_ilbm_free(&picture);
    }
}

TEST(a_damaged_file_is_shown_or_refused) {
    int refused = 0, rounds = (int)test_rounds(3000);
    for (int seed = 0; seed < rounds; seed++) {
        pf_rng rng = pf_rng_seed(seed);
        make_example();
        for (int i = 0; i <= seed % 3; i++)
            iff_file.data[pf_rng_below(&rng, iff_file.size)] =
                (char)(pf_rng_next(&rng) >> seed % 32);
        pf_status status = iff_show();
        assert_true(status == PF_OK || status == PF_INVALID);
        refused += status == PF_INVALID;
    }
    assert_in_range(refused, rounds / 4, rounds * 9 / 10);
}

static uint32_t crc32_of(const uint8_t *bytes, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 0; bit < 8 * size; bit++)
        crc = crc >> 1 ^ ((crc ^ bytes[bit / 8] >> bit % 8) & 1 ? 0xEDB88320 : 0);
    return ~crc;
}

static void load(const char *path) {
    iff_clear();
    assert_ok(pf_file_read(path, 1 << 20, &iff_file, &test_error));
}

TEST(public_pictures_give_their_checksums) {
    static const struct {
        const char *path;
        uint32_t crc;
        bool decoded;
    } samples[] = {
        {SAMPLES "testcard_indexed1_amiga.iff", 0x1506c252},
        {SAMPLES "testcard_indexed4_amiga.iff", 0x2b557e1a},
        {SAMPLES "ham5.iff", 0x5b8f236f},
        {SAMPLES "gradient.iff", 0x8629c0e0},
        {SAMPLES "gradient-uncompressed.iff", 0x8629c0e0},
        {SAMPLES "ham6.iff", 0xcb64d99e},
        {SAMPLES "Buttons.iff", 0x8d32b7ec},
        {SAMPLES "rt64.iff", 0xedaa5d65},
        {SAMPLES "ocs_pchg_amiga_16cl.iff", 0xe263d4f9},
        {SAMPLES "test-stencil.iff", 0x39116f5f, true},
        {SAMPLES "ham8.iff", 0xdb9e1855, true},
        {SAMPLES "ps_testcard_indexed_amiga.iff", 0x22307df0, true},
        {SAMPLES "ps_testcard_rgb_amiga.iff", 0xd2d907d3, true},
        {SAMPLES "testcard_acbm.iff", 0x0b216554, true},
        {SAMPLES "testcard_rlepbm.iff", 0x0b216554, true},
        {SAMPLES "small-24bit.iff", 0x2012cfeb, true},
    };
    if (access(SAMPLES, R_OK) != 0)
        skip();
    for (size_t i = 0; i < PF_COUNT(samples); i++) {
        load(samples[i].path);
        for (pf_path path = PF_PATH_PLAIN; path <= pf_chips_best_path(); path++) {
            assert_ok(iff_show_part(iff_file.size, path));
            assert_int_equal(iff_report.through_chips, !samples[i].decoded);
            size_t size = 3 * (size_t)iff_picture.width * iff_picture.height;
            for (size_t at = 0; iff_picture.mode == PF_ILBM_HAM8 && at < size; at++)
                iff_rgb[at] = (iff_rgb[at] >> 4) * 17; // decoders differ in the low bits
            assert_that(crc32_of(iff_rgb, size) == samples[i].crc, "%s differs on path %d",
                        samples[i].path, path);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(example_10_byte_runs),
        cmocka_unit_test(a_file_cut_anywhere_says_so),
        cmocka_unit_test(other_kinds_are_refused_by_name),
        cmocka_unit_test(bad_headers_are_named),
        cmocka_unit_test(palettes_tell_modes_apart_and_may_be_missing),
        cmocka_unit_test(pbm_has_a_byte_a_pixel_in_even_rows),
        cmocka_unit_test(acbm_has_whole_planes),
        cmocka_unit_test(vertical_runs_go_down_each_column),
        cmocka_unit_test(an_animation_shows_its_first_frame),
        cmocka_unit_test(a_cat_shows_its_first_picture),
        cmocka_unit_test(a_list_lends_its_properties),
        cmocka_unit_test(ham8_modifies_the_top_six_bits),
        cmocka_unit_test(deep_planes_are_red_green_blue_and_an_ignored_alpha),
        cmocka_unit_test(the_view_mode_is_heeded_unless_it_is_junk),
        cmocka_unit_test(a_vast_claim_takes_no_memory_that_the_file_cannot_fill),
        cmocka_unit_test(a_damaged_file_is_shown_or_refused),
        cmocka_unit_test(public_pictures_give_their_checksums),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    pf_buffer_free(&iff_file);
    return failed;
}
