// Showing IFF pictures through the chips: screens of each kind, and palettes that change by row.
#include "sim/amiga/ilbm/screen.h"
#include "tests/amiga/iff.h"

enum { MOST_ROWS = 620 };

typedef struct {
    int width, height, planes;
    uint32_t camg;
} screen;

static uint8_t pixels[IFF_MOST_PIXELS];
static uint16_t palettes[MOST_ROWS * 256];

static uint32_t widen(unsigned colour) {
    return (colour >> 8) * 0x110000 + (colour >> 4 & 15) * 0x1100 + (colour & 15) * 0x11;
}

// Noise, so that a colour that changes a pixel too soon or too late is seen on some row.
static void start_noise(screen shape, pf_rng *rng) {
    for (int i = 0; i < shape.width * shape.height; i++)
        pixels[i] = (uint8_t)(pf_rng_next(rng) % (1U << shape.planes));
    iff_start(shape.width, shape.height, shape.planes, 0);
    iff_camg(shape.camg);
    iff_chunk("CMAP", (uint8_t[3 * 64]){0}, 3 * 64);
    iff_body(pixels, shape.width, shape.height, shape.planes);
}

// Each row differs from the one `step` above it in a run of so many colours.
static void make_palettes(int colours, int rows, int step, int changes, pf_rng *rng) {
    for (int y = 0; y < rows; y++) {
        int first = (int)pf_rng_below(rng, colours);
        for (int index = 0; index < colours; index++) {
            uint16_t *colour = &palettes[y * colours + index];
            *colour = y < step ? 0 : colour[-step * colours];
            if (y < step || (first + index) % colours < changes)
                *colour ^= 1 + pf_rng_below(rng, 0xFFF);
        }
    }
}

// Each palette is for `span` rows, and the last for all that remain.
static void assert_rows(screen shape, int colours, int count, int span) {
    assert_ok(iff_show());
    for (int y = 0; y < shape.height; y++)
        for (int x = 0; x < shape.width; x++) {
            int entry = (int)pf_min(y / span, count - 1) * colours + pixels[y * shape.width + x];
            assert_that(iff_pixel(x, y) == widen(palettes[entry]), "(%d, %d) differs", x, y);
        }
}

// Whether the chips, if they are made to show the file, give what direct decoding does.
static bool chips_agree(pf_path path) {
    static uint8_t decoded[sizeof iff_rgb];
    pf_ilbm picture;
    assert_ok(pf_ilbm_read(&picture, iff_file.data, iff_file.size, &test_error));
    assert_ok(pf_ilbm_show(&picture, path, iff_rgb, &iff_report, &test_error));
    if (!iff_report.through_chips)
        assert_ok(pf_ilbm_view(&picture, path, iff_rgb, &test_error));
    pf_ilbm_decode(&picture, decoded);
    pf_ilbm_free(&picture);
    return memcmp(iff_rgb, decoded, 3 * (size_t)picture.width * picture.height) == 0;
}

TEST(ham_holds_its_colour_from_one_screenful_to_the_next) {
    enum { WIDTH = 700, ROW_BYTES = 88 };
    uint8_t body[6][ROW_BYTES] = {0};
    for (int x = 0; x < WIDTH; x++) {
        int value = x == 0 ? 0x2A : x == 1 ? 0x35 : 0x10 | x % 16;
        for (int plane = 0; plane < 6; plane++)
            body[plane][x / 8] |= (value >> plane & 1) << (7 - x % 8);
    }
    iff_start(WIDTH, 1, 6, 0);
    iff_chunk("CAMG", BYTES("\x00\x00\x08\x00"));
    iff_chunk("BODY", body, sizeof body);
    assert_ok(iff_show());
    for (int x = 2; x < WIDTH; x++)
        assert_memory_equal(iff_rgb + 3 * x, ((uint8_t[]){0xAA, 0x55, 17 * (x % 16)}), 3);
}

TEST(each_kind_of_chunk_gives_every_row_its_colours) {
    static const screen shape = {37, 300, 4};
    pf_rng rng = pf_rng_seed(1);
    for (iff_changes kind = 0; kind < IFF_CHANGE_KINDS; kind++) {
        start_noise(shape, &rng);
        make_palettes(16, shape.height, 1, 7, &rng);
        memcpy(palettes + 16 * 9, palettes + 16 * 8, 32); // a row with no changes
        iff_add_palettes(kind, palettes, 16, shape.height);
        assert_rows(shape, 16, shape.height, 1);
        assert_true(iff_report.through_chips);
    }
}

TEST(tables_come_in_several_sizes) {
    static const struct {
        iff_changes kind;
        screen shape;
        int colours, count, span;
    } cases[] = {
        {IFF_SHAM, {9, 20, 4, IFF_LACE}, 16, 10, 2},
        {IFF_SHAM, {9, 21, 4}, 16, 10, 2},
        {IFF_SHAM, {9, 20, 4, IFF_LACE}, 16, 20, 1},
        {IFF_SHAM, {9, 20, 4}, 16, 15, 1},
        {IFF_CTBL, {9, 20, 4, IFF_LACE}, 16, 10, 2},
        {IFF_CTBL, {9, 20, 5}, 32, 20, 1},
        {IFF_CTBL, {9, 20, 3}, 8, 20, 1},
        {IFF_CTBL, {9, 20, 3}, 16, 20, 1},
        {IFF_PCHG, {9, 20, 5}, 32, 12, 1},
        {IFF_PCHG, {9, 20, 2}, 32, 40, 1},
        {IFF_PCHG_BIG, {9, 20, 8}, 256, 20, 1},
    };
    pf_rng rng = pf_rng_seed(2);
    for (size_t i = 0; i < PF_COUNT(cases); i++) {
        start_noise(cases[i].shape, &rng);
        make_palettes(cases[i].colours, cases[i].count, 1, 5, &rng);
        iff_add_palettes(cases[i].kind, palettes, cases[i].colours, cases[i].count);
        assert_rows(cases[i].shape, cases[i].colours, cases[i].count, cases[i].span);
    }
}

// One column of colour 0, with a PCHG chunk whose header starts with these four words.
static pf_status show_pchg(const char *header, const char *rest, size_t size) {
    iff_start(1, 3, 1, 0);
    iff_body((uint8_t[3]){0}, 1, 3, 1);
    iff_open("PCHG");
    iff_add(header, 8);
    iff_add((uint8_t[12]){0}, 12);
    iff_add(rest, size);
    iff_close();
    iff_add_palettes(IFF_SHAM, palettes, 16, 3); // for older viewers
    return iff_show();
}

TEST(pchg_may_start_above_the_picture) {
    assert_ok(show_pchg("\0\0\0\1\xFF\xFE\0\5", BYTES("\x88\0\0\0"
                                                      "\1\0\x01\x23"
                                                      "\1\0\x04\x56")));
    assert_int_equal(iff_pixel(0, 0), 0x112233);
    assert_int_equal(iff_pixel(0, 1), 0x112233);
    assert_int_equal(iff_pixel(0, 2), 0x445566);
}

TEST(damaged_changes_are_named) {
    assert_fails(show_pchg("\0\0\0\1\0\0\0\3", BYTES("\x40\0\0\0\2\0\x01\x23")), PF_INVALID,
                 "PCHG chunk is cut off, by row 2 of 3");
    assert_fails(show_pchg("\0\2\0\1\0\0\0\3", BYTES("")), PF_INVALID, "compression 2");
    assert_fails(show_pchg("\0\0\0\0\0\0\0\3", BYTES("")), PF_INVALID, "12 or 32 bits");
    assert_fails(show_pchg("\0\1\0\1\0\0\0\3", BYTES("\0\0\0\3\0\0\0\0\xFF\xFF")), PF_INVALID,
                 "cut off");
    assert_fails(show_pchg("\0\1\0\1\0\0\0\3", BYTES("\0\0\0\2\0\0\0\0\xFF\xF0\xFF")), PF_INVALID,
                 "damaged Huffman tree");
    assert_fails(show_pchg("\0\1\0\1\0\0\0\3", BYTES("\0\0\0\2\0\0\0\0\xFF\xFF\xFF")), PF_INVALID,
                 "cut off"); // its root leads to itself
    iff_start(1, 1, 1, 0);
    iff_body((uint8_t[1]){0}, 1, 1, 1);
    iff_open("SHAM");
    assert_fails(iff_show(), PF_INVALID, "SHAM chunk is cut off");
    iff_add_word(1);
    assert_fails(iff_show(), PF_INVALID, "version 1");
}

static void add_random_palette(pf_rng *rng) {
    iff_open("CMAP");
    for (int i = 0; i < 3 * 32 / 2; i++)
        iff_add_word(pf_rng_below(rng, 0x10000));
    iff_close();
}

static pf_frame_format format_of_file(void) {
    pf_ilbm picture;
    assert_ok(pf_ilbm_read(&picture, iff_file.data, iff_file.size, &test_error));
    pf_frame_format format = pf_ilbm_screen_for(&picture).format;
    pf_ilbm_free(&picture);
    return format;
}

TEST(each_kind_of_screen_shows_every_pixel) {
    static const struct {
        screen shape;
        bool overscan;
    } cases[] = {
        {{640, 256, 4, IFF_HIRES}},
        {{320, 512, 6, IFF_LACE | IFF_HAM}},
        {{730, 513, 4, IFF_HIRES | IFF_LACE | IFF_DUAL}}, // too wide even for overscan
        {{363, 20, 5, IFF_HAM}},
        {{362, 286, 6, IFF_HAM}, true},
        {{320, 513, 6, IFF_LACE | IFF_HALF_BRITE}, true},
        {{724, 571, 4, IFF_HIRES | IFF_LACE}, true},
        {{9, 572, 1, IFF_LACE}},
    };
    pf_rng rng = pf_rng_seed(5);
    for (size_t i = 0; i < PF_COUNT(cases); i++) {
        start_noise(cases[i].shape, &rng);
        add_random_palette(&rng);
        pf_frame_format format = format_of_file();
        assert_int_equal(format.hires, !!(cases[i].shape.camg & IFF_HIRES));
        assert_int_equal(format.interlaced, !!(cases[i].shape.camg & IFF_LACE));
        assert_int_equal(format.overscan, cases[i].overscan);
        assert_true(chips_agree(pf_chips_best_path()));
        assert_true(iff_report.through_chips);
    }
}

TEST(high_resolution_has_only_four_planes) {
    pf_rng rng = pf_rng_seed(6);
    start_noise((screen){20, 2, 6, IFF_HIRES | IFF_HAM}, &rng);
    assert_ok(iff_show());
    assert_false(iff_report.through_chips);
    assert_contains(iff_report.notes[0], "in high resolution the chips show up to 4");
}

static void make_changing(screen shape, int changes, pf_rng *rng) {
    int colours = shape.planes == 5 || shape.camg & IFF_HALF_BRITE ? 32 : 16;
    start_noise(shape, rng);
    make_palettes(colours, shape.height, shape.camg & IFF_LACE ? 2 : 1, changes, rng);
    iff_add_palettes(IFF_PCHG, palettes, colours, shape.height);
}

// With one colour more, the note is given; and it is needed, for the chips then go wrong.
TEST(the_copper_changes_just_what_it_has_time_for) {
    static const struct {
        screen shape;
        int budget;
        bool whole_palette;
    } cases[] = {
        {{320, 256, 4}, 16, true},          {{320, 256, 5}, 17},
        {{320, 256, 6, IFF_HAM}, 16, true}, {{320, 512, 6, IFF_HALF_BRITE | IFF_LACE}, 16},
        {{352, 290, 6, IFF_HAM}, 16, true}, {{640, 512, 4, IFF_HIRES | IFF_LACE}, 14},
    };
    pf_rng rng = pf_rng_seed(3);
    for (size_t i = 0; i < PF_COUNT(cases); i++) {
        screen shape = cases[i].shape;
        make_changing(shape, cases[i].budget, &rng);
        assert_true(chips_agree(PF_PATH_PLAIN) && chips_agree(pf_chips_best_path()));
        assert_that(iff_report.through_chips, "case %zu: %s", i, iff_report.notes[0]);
        if (cases[i].whole_palette)
            continue;
        make_changing(shape, cases[i].budget + 1, &rng);
        assert_that(!chips_agree(pf_chips_best_path()), "case %zu has time for more", i);
        assert_false(iff_report.through_chips);
    }
}

TEST(whatever_the_chips_are_given_they_show_exactly) {
    static const uint32_t modes[] = {0, IFF_HAM, IFF_HALF_BRITE, IFF_DUAL, IFF_DUAL | 0x40};
    int rounds = (int)test_rounds(60), through_chips = 0;
    for (int seed = 0; seed < rounds; seed++) {
        pf_rng rng = pf_rng_seed(seed);
        screen shape = {.camg = modes[seed % PF_COUNT(modes)]};
        shape.camg |= pf_rng_one_in(&rng, 3) ? IFF_HIRES : 0;
        shape.camg |= pf_rng_one_in(&rng, 3) ? IFF_LACE : 0;
        shape.planes = 1 + (int)pf_rng_below(&rng, shape.camg & IFF_HIRES ? 4 : 6);
        shape.width = 1 + (int)pf_rng_below(&rng, shape.camg & IFF_HIRES ? 800 : 400);
        shape.height = 1 + (int)pf_rng_below(&rng, shape.camg & IFF_LACE ? MOST_ROWS : 310);
        if (seed % 3) {
            make_changing(shape, (int)pf_rng_below(&rng, 20), &rng);
        } else {
            start_noise(shape, &rng);
            add_random_palette(&rng);
        }
        assert_that(chips_agree(pf_chips_best_path()) || !iff_report.through_chips, "seed %d",
                    seed);
        through_chips += iff_report.through_chips;
    }
    assert_in_range(through_chips, rounds / 2, rounds);
}

TEST(what_the_copper_has_no_time_for_is_decoded) {
    static const screen shape = {640, 8, 4, IFF_HIRES};
    pf_rng rng = pf_rng_seed(4);
    start_noise(shape, &rng);
    make_palettes(16, shape.height, 1, 15, &rng);
    iff_add_palettes(IFF_CTBL, palettes, 16, shape.height);
    assert_rows(shape, 16, shape.height, 1);
    assert_string_equal(iff_report.notes[0],
                        "its CTBL changes 15 colours before row 2, and the Copper "
                        "has time for 14, so it was decoded directly");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ham_holds_its_colour_from_one_screenful_to_the_next),
        cmocka_unit_test(each_kind_of_chunk_gives_every_row_its_colours),
        cmocka_unit_test(tables_come_in_several_sizes),
        cmocka_unit_test(pchg_may_start_above_the_picture),
        cmocka_unit_test(damaged_changes_are_named),
        cmocka_unit_test(each_kind_of_screen_shows_every_pixel),
        cmocka_unit_test(high_resolution_has_only_four_planes),
        cmocka_unit_test(the_copper_changes_just_what_it_has_time_for),
        cmocka_unit_test(whatever_the_chips_are_given_they_show_exactly),
        cmocka_unit_test(what_the_copper_has_no_time_for_is_decoded),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    pf_buffer_free(&iff_file);
    return failed;
}
