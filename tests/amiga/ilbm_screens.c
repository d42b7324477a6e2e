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

// Shows the file by every path, and holds each to direct decoding.
static void assert_chips_agree(void) {
    static uint8_t decoded[sizeof iff_rgb];
    pf_ilbm picture;
    assert_ok(pf_ilbm_read(&picture, iff_file.data, iff_file.size, &test_error));
    pf_ilbm_decode(&picture, decoded);
    for (pf_path path = PF_PATH_PLAIN; path <= pf_chips_best_path(); path++) {
        assert_ok(pf_ilbm_show(&picture, path, iff_rgb, &iff_report, &test_error));
        assert_that(iff_report.through_chips, "%s", iff_report.notes[0]);
        for (int i = 0; i < 3 * picture.width * picture.height; i++)
            assert_that(iff_rgb[i] == decoded[i], "%d by %d by %d: (%d, %d) differs on path %d",
                        picture.width, picture.height, picture.planes, i / 3 % picture.width,
                        i / 3 / picture.width, path);
    }
    pf_ilbm_free(&picture);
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

static int budget_of_file(void) {
    pf_ilbm picture;
    assert_ok(pf_ilbm_read(&picture, iff_file.data, iff_file.size, &test_error));
    int budget = pf_ilbm_copper_budget(&picture);
    pf_ilbm_free(&picture);
    return budget;
}

TEST(the_copper_changes_all_that_it_has_time_for) {
    static const screen shapes[] = {
        {320, 256, 4},           {320, 256, 5},
        {320, 256, 6, IFF_HAM},  {320, 256, 6, IFF_HALF_BRITE},
        {320, 256, 6, IFF_DUAL}, {500, 300, 6, IFF_HAM},
    };
    pf_rng rng = pf_rng_seed(3);
    for (size_t i = 0; i < PF_COUNT(shapes); i++) {
        start_noise(shapes[i], &rng);
        int colours = shapes[i].planes == 5 || shapes[i].camg & IFF_HALF_BRITE ? 32 : 16;
        make_palettes(colours, shapes[i].height, 1, budget_of_file(), &rng);
        iff_add_palettes(IFF_PCHG, palettes, colours, shapes[i].height);
        assert_chips_agree();
    }
}

TEST(what_the_copper_has_no_time_for_is_decoded) {
    static const screen shape = {320, 8, 5};
    pf_rng rng = pf_rng_seed(4);
    start_noise(shape, &rng);
    make_palettes(32, shape.height, 1, budget_of_file() + 1, &rng);
    iff_add_palettes(IFF_CTBL, palettes, 32, shape.height);
    assert_rows(shape, 32, shape.height, 1);
    assert_false(iff_report.through_chips);
    assert_contains(iff_report.notes[0], "its CTBL changes 17 colours before row 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ham_holds_its_colour_from_one_screenful_to_the_next),
        cmocka_unit_test(each_kind_of_chunk_gives_every_row_its_colours),
        cmocka_unit_test(tables_come_in_several_sizes),
        cmocka_unit_test(pchg_may_start_above_the_picture),
        cmocka_unit_test(damaged_changes_are_named),
        cmocka_unit_test(the_copper_changes_all_that_it_has_time_for),
        cmocka_unit_test(what_the_copper_has_no_time_for_is_decoded),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    pf_buffer_free(&iff_file);
    return failed;
}
