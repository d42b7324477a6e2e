// The kit's blits against the same drawing done a pixel at a time, clipped at every edge.
#include "sim/amiga/kit/canvas.h"
#include "tests/support/test.h"

enum { MAX_WIDTH = 1100, MAX_HEIGHT = 24, SHAPES_PER_BITMAP = 12 };

typedef struct {
    pf_rng rng;
    pf_bitmap *bitmap;
    uint8_t wanted[MAX_HEIGHT][MAX_WIDTH];
} trial;

typedef void shape(trial *test);

static int between(trial *test, int low, int high) {
    return pf_rng_between(&test->rng, low, high);
}

static pf_box any_box(trial *test, const pf_bitmap *near) {
    return (pf_box){between(test, -20, near->width), between(test, -8, near->height),
                    between(test, 0, near->width + 30), between(test, 0, near->height + 8)};
}

static void expect(trial *test, int x, int y, int colour, bool ored) {
    if (pf_box_holds(test->bitmap->clip, x, y))
        test->wanted[y][x] =
            ((ored ? test->wanted[y][x] : 0) | colour) & ((1 << test->bitmap->planes) - 1);
}

static void check(shape *draw) {
    pf_canvas *canvas = calloc(1, sizeof *canvas);
    assert_that(canvas, "no memory");
    pf_canvas_forget(canvas);
    for (uint64_t seed = 0; seed < test_rounds(1500); seed++) {
        static trial test;
        test = (trial){.rng = pf_rng_seed(seed)};
        canvas->chips.path = seed % 4 ? pf_chips_best_path() : PF_PATH_PLAIN;
        pf_canvas_begin(canvas);
        int width = seed % 50 ? between(&test, 1, 100) : MAX_WIDTH;
        int height = between(&test, 1, MAX_HEIGHT);
        test.bitmap = pf_bitmap_new(canvas, width, height, between(&test, 1, 6));
        for (int i = 0; i < SHAPES_PER_BITMAP; i++) {
            pf_box clip = any_box(&test, test.bitmap);
            pf_bitmap_clip(test.bitmap, clip.x, clip.y, clip.width, clip.height);
            if (i % 2)
                pf_bitmap_unclip(test.bitmap);
            draw(&test);
        }
        assert_that(!canvas->fault, "seed %d: %s", (int)seed, canvas->fault);
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++)
                assert_that(pf_bitmap_pixel(test.bitmap, x, y) == test.wanted[y][x],
                            "seed %d differs at %d, %d", (int)seed, x, y);
    }
    free(canvas);
}

static void rectangle(trial *test) {
    pf_box box = any_box(test, test->bitmap);
    int colour = between(test, 0, 63);
    bool ored = between(test, 0, 1);
    (ored ? pf_draw_rect_or : pf_draw_rect)(test->bitmap, box.x, box.y, box.width, box.height,
                                            colour);
    for (int i = 0; i < box.width * box.height; i++)
        expect(test, box.x + i % box.width, box.y + i / box.width, colour, ored);
}

static void graph(trial *test) {
    pf_box box = any_box(test, test->bitmap);
    int16_t ys[MAX_WIDTH + 30];
    int colour = between(test, 0, 63);
    for (int i = 0; i < box.width; i++) {
        ys[i] = (int16_t)between(test, -2, MAX_HEIGHT + 2);
        expect(test, box.x + i, ys[i], colour, false);
    }
    pf_draw_graph(test->bitmap, box.x, ys, box.width, colour);
}

// The nearest pixel to the true line, with halves rounded away from the start.
static int along(int from, int to, int step, int steps) {
    return steps ? from + pf_sign(to - from) * ((2 * abs(to - from) * step + steps) / (2 * steps))
                 : from;
}

static void line(trial *test) {
    pf_box from = any_box(test, test->bitmap), to = any_box(test, test->bitmap);
    int colour = between(test, 0, 63);
    bool ored = between(test, 0, 1);
    (ored ? pf_draw_line_or : pf_draw_line)(test->bitmap, from.x, from.y, to.width, to.y, colour);
    int steps = (int)pf_max(abs(to.width - from.x), abs(to.y - from.y));
    for (int step = 0; step <= steps; step++)
        expect(test, along(from.x, to.width, step, steps), along(from.y, to.y, step, steps), colour,
               ored);
}

static void part_of_bitmap(trial *test) {
    int width = between(test, 1, test->bitmap->width + 20);
    pf_bitmap *source =
        pf_bitmap_new(test->bitmap->canvas, width, between(test, 1, 12), test->bitmap->planes);
    for (int i = 0; i < width * source->height; i++)
        pf_draw_pixel(source, i % width, i / width, between(test, 0, 2) ? between(test, 0, 63) : 0);
    pf_box part = between(test, 0, 1) ? any_box(test, source) : source->clip;
    pf_box to = any_box(test, test->bitmap);
    unsigned style = (unsigned[]){0, PF_OR, PF_OPAQUE}[between(test, 0, 2)];
    pf_draw_part(test->bitmap, source, part, to.x, to.y, style);
    for (int i = 0; i < part.width * part.height; i++) {
        int x = i % part.width, y = i / part.width;
        int colour = pf_bitmap_pixel(source, part.x + x, part.y + y);
        if (pf_box_holds(source->clip, part.x + x, part.y + y) && (colour || style))
            expect(test, to.x + x, to.y + y, colour, style == PF_OR);
    }
}

static const pf_art flag = PF_ART("#=v", "12345.0#", "6.......", "7a......");
static const int flag_colours[3][8] = {
    {1, 2, 3, 4, 5, -1, 0, 31}, {6, -1, -1, -1, -1, -1, -1, -1}, {7, 10, -1, -1, -1, -1, -1, -1}};

static void styled_art(trial *test) {
    pf_box to = any_box(test, test->bitmap);
    int scale = between(test, 1, 3), added = between(test, 0, 1);
    unsigned style = (unsigned)between(test, 0, 63) & ~(unsigned)PF_OPAQUE;
    pf_draw_art(test->bitmap, &flag, to.x, to.y, style | PF_SCALE(scale) | PF_ADD(added));
    bool turned = style & PF_TRANSPOSE;
    int width = scale * (turned ? 3 : 8), height = scale * (turned ? 8 : 3);
    if (style & PF_CENTRED)
        to = (pf_box){to.x - width / 2, to.y - height / 2};
    for (int i = 0; i < 8 * 3 * scale * scale; i++) {
        int across = i % (8 * scale), down = i / (8 * scale);
        int colour = flag_colours[down / scale][across / scale];
        int x = turned ? down : across, y = turned ? across : down;
        if (colour >= 0)
            expect(test, to.x + (style & PF_FLIP_X ? width - 1 - x : x),
                   to.y + (style & PF_FLIP_Y ? height - 1 - y : y), colour + added, style & PF_OR);
    }
}

static const pf_art tiles[] = {
    {0},
    PF_ART("", "1111111111111111", "1111111111111111", "1111111111111111"),
    PF_ART("", "2.2.2.2.2.2.2.2.", "2.2.2.2.2.2.2.2.", "2.2.2.2.2.2.2.2."),
};

static void tile_map(trial *test) {
    uint8_t cells[5 * 6];
    for (size_t i = 0; i < sizeof cells; i++)
        cells[i] = (uint8_t)between(test, 0, 2);
    pf_tile_map map = {tiles, cells, 5, 6, 16, 3, between(test, 0, 1) ? PF_OPAQUE : 0};
    int left = between(test, 0, 1) ? 16 * between(test, -3, 3) : between(test, -50, 50);
    int top = between(test, -12, 12);
    pf_draw_tiles(test->bitmap, &map, left, top);
    for (int y = 0; y < 6 * 3; y++) {
        for (int x = 0; x < 5 * 16; x++) {
            int tile = cells[y / 3 * 5 + x / 16], colour = tile == 2 && x % 2 ? 0 : tile;
            if (tile && (colour || map.style))
                expect(test, left + x, top + y, colour, false);
        }
    }
}

TEST(rectangles_match) {
    check(rectangle);
}

TEST(lines_match) {
    check(line);
}

TEST(parts_of_bitmaps_match) {
    check(part_of_bitmap);
}

TEST(art_matches_in_every_style) {
    check(styled_art);
}

TEST(graphs_match) {
    check(graph);
}

TEST(tile_maps_match) {
    check(tile_map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rectangles_match),       cmocka_unit_test(lines_match),
        cmocka_unit_test(parts_of_bitmaps_match), cmocka_unit_test(art_matches_in_every_style),
        cmocka_unit_test(tile_maps_match),        cmocka_unit_test(graphs_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
