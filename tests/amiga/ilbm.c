// Reading and showing ILBM: small files made here, and public ones where they are to hand.
#include <unistd.h>

#include "sim/amiga/ilbm.h"
#include "sim/core/text_file.h"
#include "tests/support/test.h"

#define BYTES(text) text, sizeof(text) - 1
#define SAMPLES TEST_SOURCE_ROOT "/../shared/data/ilbm/"

enum { MOST_PIXELS = 1000 * 256 };

static pf_buffer file;
static pf_ilbm picture;
static uint8_t rgb[3 * MOST_PIXELS];

static void put_size(size_t at, size_t size) {
    for (int i = 0; i < 4; i++)
        file.data[at + i] = (char)(size >> (24 - 8 * i));
}

static void add_chunk(const char *id, const void *bytes, size_t size) {
    pf_buffer_printf(&file, "%ssize", id);
    put_size(file.size - 4, size);
    pf_buffer_add(&file, bytes, size);
    pf_buffer_fill(&file, 0, size % 2);
    put_size(4, file.size - 8);
}

static void start_file(int width, int height, int planes, int compression) {
    file.size = 0;
    pf_buffer_puts(&file, "FORMsizeILBM");
    add_chunk("BMHD",
              (uint8_t[20]){width >> 8, width, height >> 8, height, [8] = planes, 0, compression},
              20);
}

// From a copy of just that size, so that a sanitizer sees any read beyond it.
static pf_status show(size_t size, pf_path path) {
    char *exact = malloc(size + !size);
    assert_that(exact, "no memory");
    memcpy(exact, file.data, size);
    pf_status status = pf_ilbm_read(&picture, exact, size, &test_error);
    if (status == PF_OK && picture.width * picture.height <= MOST_PIXELS)
        status = pf_ilbm_show(&picture, path, rgb, &test_error);
    pf_buffer_free(&picture.body);
    free(exact);
    return status;
}

static pf_status show_all(void) {
    return show(file.size, pf_chips_best_path());
}

static void make_example(void) {
    start_file(17, 1, 2, 1);
    add_chunk("CMAP", BYTES("\x00\x00\x00\x10\x00\x00\x2F\x00\x00\x33\x00\x00"));
    add_chunk("ANNO", BYTES("odd"));
    add_chunk("BODY", BYTES("\xFD\xAA\x03\xFF\x00\x80\x00"));
}

TEST(example_10_byte_runs) {
    static const int wanted[] = {3, 2, 3, 2, 3, 2, 3, 2, 1, 0, 1, 0, 1, 0, 1, 0, 3};
    make_example();
    assert_ok(show_all());
    for (int x = 0; x < 17; x++)
        assert_int_equal(rgb[3 * x], 17 * wanted[x]);
}

TEST(a_file_cut_anywhere_says_so) {
    make_example();
    assert_fails(show(0, PF_PATH_PLAIN), PF_INVALID, "empty");
    for (size_t size = 1; size < file.size - 1; size++)
        assert_fails(show(size, PF_PATH_PLAIN), PF_INVALID, "cut off");
    assert_ok(show(file.size - 1, PF_PATH_PLAIN)); // only the pad byte is missing
    start_file(16, 3, 1, 1);
    add_chunk("BODY", BYTES("\xFF\x01\x05\x01"));
    assert_fails(show_all(), PF_INVALID, "ends in row 2 of 3");
}

TEST(other_kinds_are_refused_by_name) {
    make_example();
    memcpy(file.data + 8, "PBM ", 4);
    assert_fails(show_all(), PF_INVALID, "'PBM '");
    memcpy(file.data, "\x89PNG", 4);
    assert_fails(show_all(), PF_INVALID, "not an IFF");
    make_example();
    add_chunk("SHAM", BYTES(""));
    assert_fails(show_all(), PF_INVALID, "SHAM");
    start_file(1, 1, 24, 0);
    assert_fails(show_all(), PF_INVALID, "24 planes");
    start_file(1, 1, 1, 2);
    assert_fails(show_all(), PF_INVALID, "compression 2");
    start_file(0, 1, 1, 0);
    assert_fails(show_all(), PF_INVALID, "0 by 1");
    start_file(65535, 65535, 1, 0);
    assert_fails(show_all(), PF_INVALID, "65535 by 65535");
    start_file(1, 1, 1, 0);
    assert_fails(show_all(), PF_INVALID, "no BODY");
}

// One pixel of value $21 in six planes, with no CAMG and a palette of so many entries.
static unsigned six_planes_with(size_t entries) {
    uint8_t palette[64][3] = {[1] = {0xE0, 0xE0, 0xE0}, [33] = {0x50, 0x60, 0x70}};
    start_file(1, 1, 6, 0);
    add_chunk("CMAP", palette, 3 * entries);
    add_chunk("BODY", (uint8_t[12]){0x80, [10] = 0x80}, 12);
    assert_ok(show_all());
    return rgb[0] << 16 | rgb[1] << 8 | rgb[2];
}

TEST(palettes_tell_modes_apart_and_may_be_missing) {
    assert_int_equal(six_planes_with(16), 0x110000);
    assert_int_equal(six_planes_with(32), 0x777777);
    assert_int_equal(six_planes_with(64), 0x556677);
    start_file(1, 2, 1, 1);
    add_chunk("BODY", BYTES("\x80\xFD\x80")); // a code that does nothing, and a run across rows
    assert_ok(show_all());
    assert_memory_equal(rgb, "\xFF\xFF\xFF\xFF\xFF\xFF", 6);
}

TEST(ham_holds_its_colour_from_one_screenful_to_the_next) {
    enum { WIDTH = 700, ROW_BYTES = 88 };
    uint8_t body[6][ROW_BYTES] = {0};
    for (int x = 0; x < WIDTH; x++) {
        int value = x == 0 ? 0x2A : x == 1 ? 0x35 : 0x10 | x % 16;
        for (int plane = 0; plane < 6; plane++)
            body[plane][x / 8] |= (value >> plane & 1) << (7 - x % 8);
    }
    start_file(WIDTH, 1, 6, 0);
    add_chunk("CAMG", BYTES("\x00\x00\x08\x00"));
    add_chunk("BODY", body, sizeof body);
    assert_ok(show_all());
    for (int x = 2; x < WIDTH; x++)
        assert_memory_equal(rgb + 3 * x, ((uint8_t[]){0xAA, 0x55, 17 * (x % 16)}), 3);
}

TEST(a_damaged_file_is_shown_or_refused) {
    int refused = 0, rounds = (int)test_rounds(3000);
    for (int seed = 0; seed < rounds; seed++) {
        pf_rng rng = pf_rng_seed(seed);
        make_example();
        for (int i = 0; i <= seed % 3; i++)
            file.data[pf_rng_below(&rng, file.size)] = (char)(pf_rng_next(&rng) >> seed % 32);
        pf_status status = show_all();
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
    file.size = 0;
    assert_ok(pf_file_read(path, 1 << 20, &file, &test_error));
}

TEST(public_pictures_give_their_checksums) {
    static const struct {
        const char *path;
        uint32_t crc;
    } samples[] = {
        {SAMPLES "testcard_indexed1_amiga.iff", 0x1506c252},
        {SAMPLES "testcard_indexed4_amiga.iff", 0x2b557e1a},
        {SAMPLES "ham5.iff", 0x5b8f236f},
        {SAMPLES "gradient.iff", 0x8629c0e0},
        {SAMPLES "gradient-uncompressed.iff", 0x8629c0e0},
        {SAMPLES "ham6.iff", 0xcb64d99e},
        {SAMPLES "Buttons.iff", 0x8d32b7ec},
        {SAMPLES "rt64.iff", 0xedaa5d65},
    };
    if (access(SAMPLES, R_OK) != 0)
        skip();
    for (size_t i = 0; i < PF_COUNT(samples); i++) {
        load(samples[i].path);
        for (pf_path path = PF_PATH_PLAIN; path <= pf_chips_best_path(); path++) {
            assert_ok(show(file.size, path));
            assert_that(crc32_of(rgb, 3 * (size_t)picture.width * picture.height) == samples[i].crc,
                        "%s differs on path %d", samples[i].path, path);
        }
    }
    load(SAMPLES "test-stencil.iff");
    assert_fails(show_all(), PF_INVALID, "8 planes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(example_10_byte_runs),
        cmocka_unit_test(a_file_cut_anywhere_says_so),
        cmocka_unit_test(other_kinds_are_refused_by_name),
        cmocka_unit_test(palettes_tell_modes_apart_and_may_be_missing),
        cmocka_unit_test(ham_holds_its_colour_from_one_screenful_to_the_next),
        cmocka_unit_test(a_damaged_file_is_shown_or_refused),
        cmocka_unit_test(public_pictures_give_their_checksums),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    pf_buffer_free(&file);
    return failed;
}
