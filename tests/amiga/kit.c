// Whole frames through the kit: bands, the Copper list, sprites, the cache and the gray view.
#include "sim/amiga/kit.h"
#include "tests/amiga/rig.h"

typedef void drawing(const void *view, pf_canvas *canvas);

static pf_renderer *renderer;
static uint8_t rgb[PF_RGB_BYTES];

// The view of these drawings is one number.
static const char *try_to_draw(drawing *draw, int number) {
    pf_renderer_rgb(renderer, &(pf_game){.draw = draw}, &number, rgb);
    return pf_renderer_fault(renderer);
}

static void show(drawing *draw, int number) {
    const char *fault = try_to_draw(draw, number);
    assert_that(!fault, "%s", fault);
}

static int number_of(const void *view) {
    return *(const int *)view;
}

static int at(int x, int y) {
    return (int)rig_colour_in(rgb, x, y);
}

static void number_colours(pf_canvas *canvas) {
    for (int index = 0; index < PF_COLOUR_REGISTERS; index++)
        pf_colour_set(canvas, index, (uint16_t)index);
}

static int weave(int x, int y, int planes) {
    return (x / 3 + x / 64 + y) % (1 << planes);
}

static void paint_weave(pf_bitmap *bitmap, uint64_t key) {
    for (int y = 0; y < bitmap->height; y++)
        for (int x = 0; x < bitmap->width; x++)
            pf_draw_pixel(bitmap, x, y, weave(x, y + (int)key, bitmap->planes));
}

static void draw_parallax(const void *view, pf_canvas *canvas) {
    int scroll = number_of(view);
    number_colours(canvas);
    pf_screen_show(
        canvas, &(pf_band){.top = 8,
                           .first = {pf_bitmap_cached(canvas, paint_weave, 0, 640, 64, 3), scroll},
                           .second = {pf_bitmap_cached(canvas, paint_weave, 0, 400, 50, 2),
                                      scroll / 4, -scroll},
                           .second_in_front = scroll % 2});
    pf_screen_show(canvas,
                   &(pf_band){.top = 200 + scroll % 20,
                              .height = 20,
                              .first = {pf_bitmap_cached(canvas, paint_weave, 0, 320, 20, 5)}});
}

TEST(bands_scroll_wrap_and_cover_each_other) {
    for (int scroll = 0; scroll <= 320; scroll += scroll < 20 ? 1 : 30) {
        show(draw_parallax, scroll);
        for (int y = 0; y < PF_SCREEN_HEIGHT; y++) {
            int panel_y = y - 200 - scroll % 20;
            for (int x = y % 3; x < PF_SCREEN_WIDTH; x += 3) {
                int first = weave(x + scroll, (y + 56) % 64, 3);
                int second = weave(x + scroll / 4, (y + 492 - scroll) % 50, 2);
                int wanted = second && (scroll % 2 || !first) ? 8 + second : first;
                if (panel_y >= 0 && panel_y < 20)
                    wanted = weave(x, panel_y, 5);
                assert_that(at(x, y) == (y < 8 ? 0 : wanted), "scroll %d at %d, %d", scroll, x, y);
            }
        }
    }
}

static void draw_gradient(const void *view, pf_canvas *canvas) {
    pf_copper_gradient(canvas, -3, number_of(view), 0, 0xF27, 0x0A6);
}

TEST(a_gradient_is_the_mix_on_every_row) {
    assert_int_equal(pf_colour_mix(0xF20, 0x0A6, 1, 2), 0x763);
    for (int height = 1; height < 300; height += 1 + height / 8) {
        show(draw_gradient, height);
        for (int y = 0; y < PF_SCREEN_HEIGHT; y++)
            assert_int_equal(at(y, y), pf_colour_mix(0xF27, 0x0A6, y + 3, height - 1));
    }
}

static void draw_plasma(const void *view, pf_canvas *canvas) {
    for (int y = PF_SCREEN_HEIGHT - 1; y >= 0; y--) {
        uint16_t colours[PF_CHANGES_ALONG_ROW];
        for (int i = 0; i < PF_CHANGES_ALONG_ROW; i++)
            colours[i] = (uint16_t)(y + 64 * i + 1);
        pf_copper_colour(canvas, y, 0, 0xFFF);
        pf_copper_along(canvas, number_of(view), y, 0, colours, PF_CHANGES_ALONG_ROW);
    }
}

TEST(colours_change_along_every_row) {
    for (int left = 0; left <= 316; left += left < 12 ? 2 : 38) {
        show(draw_plasma, left);
        int first = (left & ~3) - 1;
        for (int y = 0; y < PF_SCREEN_HEIGHT; y++)
            for (int x = 0; x < PF_SCREEN_WIDTH - 1; x++)
                assert_that(at(x, y) == (x < first ? 0xFFF : y + (x - first) / 8 * 64 + 1),
                            "from %d, at %d, %d", left, x, y);
    }
}

static void draw_new_palette(const void *view, pf_canvas *canvas) {
    int y = number_of(view);
    pf_copper_along(canvas, 0, y - 1, 1, (uint16_t[PF_CHANGES_ALONG_ROW]){0}, y % 2 ? 39 : 40);
    for (int index = PF_CHANGES_BETWEEN_ROWS - 1; index >= 0; index--)
        pf_copper_colour(canvas, y, index, 0x123);
    pf_copper_colour(canvas, 250, 0, 0x456);
}

TEST(seventeen_colours_change_between_two_rows) {
    for (int y = 208; y < 216; y++) {
        show(draw_new_palette, y);
        assert_int_equal(at(319, y - 1), 0);
        assert_int_equal(at(0, y), 0x123);
        assert_int_equal(at(0, 249), 0x123);
        assert_int_equal(at(0, 250), 0x456);
    }
}

static void draw_new_palette_scrolling(const void *view, pf_canvas *canvas) {
    int planes = number_of(view);
    pf_screen_show(canvas, &(pf_band){.first = {pf_bitmap_new(canvas, 336, 256, planes)}});
    for (int index = PF_CHANGES_BETWEEN_ROWS - (planes > 4 ? 3 : 1); index >= 0; index--)
        pf_copper_colour(canvas, 100, index, 0x123);
}

TEST(five_or_six_planes_leave_time_for_fifteen) {
    for (int planes = 4; planes <= PF_MAX_PLANES; planes++) {
        show(draw_new_palette_scrolling, planes);
        assert_int_equal(at(319, 99), 0);
        assert_int_equal(at(0, 100), 0x123);
    }
}

// One band above another that scrolls, with new colours. The view is their planes, and the row.
static void draw_two_bands(const void *view, pf_canvas *canvas) {
    const int *planes = view, y = planes[2];
    number_colours(canvas);
    const pf_bitmap *upper = pf_bitmap_cached(canvas, paint_weave, 0, 320, 8, planes[0]);
    const pf_bitmap *lower = pf_bitmap_cached(canvas, paint_weave, 0, 336, 8, planes[1]);
    pf_screen_show(canvas, &(pf_band){.top = y - 8, .height = 8, .first = {upper}});
    pf_screen_show(canvas, &(pf_band){.top = y, .height = 8, .first = {lower, 5}});
    int changes = PF_CHANGES_BETWEEN_BANDS - 2 * (int)pf_min(planes[0], planes[1]);
    for (int index = changes - 1; index >= 0; index--)
        pf_copper_colour(canvas, y, index, 0x222);
}

TEST(any_band_follows_any_other_with_no_row_lost) {
    for (int pair = 0; pair < PF_MAX_PLANES * PF_MAX_PLANES; pair++) {
        int view[] = {1 + pair / PF_MAX_PLANES, 1 + pair % PF_MAX_PLANES, 210 + pair % 5};
        int changes = PF_CHANGES_BETWEEN_BANDS - 2 * (int)pf_min(view[0], view[1]);
        pf_renderer_rgb(renderer, &(pf_game){.draw = draw_two_bands}, view, rgb);
        assert_null(pf_renderer_fault(renderer));
        for (int at_pixel = 0; at_pixel < 16 * PF_SCREEN_WIDTH; at_pixel++) {
            int x = at_pixel % PF_SCREEN_WIDTH, row = at_pixel / PF_SCREEN_WIDTH, lower = row / 8;
            int value = weave(x + 5 * lower, row % 8, view[lower]), index = value % 32;
            int colour = lower && index < changes ? 0x222 : index;
            assert_that(at(x, view[2] - 8 + row) == (value < 32 ? colour : colour >> 1 & 0x777),
                        "%d planes over %d differ at %d, %d", view[0], view[1], x, row);
        }
    }
}

static void draw_band_under_plasma(const void *view, pf_canvas *canvas) {
    const pf_bitmap *bitmap = pf_screen_open(canvas, number_of(view));
    pf_screen_show(canvas, &(pf_band){.top = 100, .first = {bitmap}});
    pf_copper_along(canvas, 0, 99, 0, (uint16_t[PF_CHANGES_ALONG_ROW]){0}, PF_CHANGES_ALONG_ROW);
}

TEST(a_band_that_the_copper_has_no_time_for_is_a_fault) {
    assert_null(try_to_draw(draw_band_under_plasma, 4));
    assert_contains(try_to_draw(draw_band_under_plasma, 6), "no time");
}

static const pf_art block = PF_ART("", "12", "33"), fifteen = PF_ART("", "4f");

// Eight in a row, in rows 17 apart; and then some more in the first row.
static void draw_crowd(const void *view, pf_canvas *canvas) {
    pf_screen_open(canvas, 1);
    pf_sprite_colours(canvas, 1, 2, 3);
    for (int i = 119; i >= 0; i--)
        pf_sprite_show(canvas, &block, i % 8 * 40 - 3, i / 8 * 17, PF_SCALE(8));
    for (int i = 0; i < number_of(view); i++)
        pf_sprite_show(canvas, &block, 20 + 40 * i, 0, PF_SCALE(8));
}

// Seven in a row, twice, over a screen that is as wide as the view says.
static void draw_seven(const void *view, pf_canvas *canvas) {
    pf_screen_show(canvas, &(pf_band){.first = {pf_bitmap_new(canvas, number_of(view), 256, 5)}});
    pf_sprite_colours(canvas, 1, 2, 3);
    for (int i = 0; i < 14; i++)
        pf_sprite_show(canvas, &block, i < 7 ? 310 - 52 * i : 52 * i - 365, 200 + i / 7 * 9,
                       PF_SCALE(4));
}

TEST(the_seventh_sprite_shows_on_a_screen_that_scrolls) {
    static uint8_t still[PF_RGB_BYTES];
    show(draw_seven, 320);
    assert_int_equal(at(0, 200) << 4 | at(318, 216), 0x13);
    memcpy(still, rgb, sizeof still);
    show(draw_seven, 336);
    assert_true(memcmp(rgb, still, sizeof still) == 0);
}

TEST(the_multiplexer_shows_120_objects_and_counts_those_it_drops) {
    for (int extra = 0; extra < 4; extra += 3) {
        show(draw_crowd, extra);
        assert_int_equal(pf_renderer_dropped_sprites(renderer), extra);
        for (int y = 0; y < 15 * 17; y++) {
            for (int x = 0; x < 317; x++) {
                int across = (x + 3) % 40, down = y % 17;
                int wanted = across >= 16 || down >= 16 ? 0 : down >= 8 ? 3 : 1 + across / 8;
                assert_that(at(x, y) == wanted, "at %d, %d", x, y);
            }
        }
    }
}

static void draw_sprite_kinds(const void *view, pf_canvas *canvas) {
    number_colours(canvas);
    pf_bitmap *field = pf_bitmap_new(canvas, 320, 256, 2);
    pf_draw_rect(field, 0, 100, 320, 1, 2);
    pf_screen_show(canvas, &(pf_band){.first = {field}, .sprites = number_of(view)});
    pf_sprite_clip(canvas, 99, 4);
    pf_sprite_show_on(canvas, 0x10, &block, 0, 98, PF_SCALE(4));
    pf_sprite_show(canvas, &fifteen, 50, 90, PF_SCALE(16));
    pf_sprite_show(canvas, &fifteen, 200, 99, 0);
    pf_sprite_show(canvas, &fifteen, 300, 99, 0); // only channel 5 is left
}

TEST(sprites_are_attached_clipped_and_placed_in_depth) {
    show(draw_sprite_kinds, PF_SPRITES_IN_FRONT);
    assert_int_equal(pf_renderer_dropped_sprites(renderer), 1);
    assert_int_equal(at(0, 98) | at(0, 103) | at(300, 99), 0);
    assert_int_equal(at(0, 100), 25);
    assert_int_equal(at(0, 102), 27);
    assert_int_equal(at(65, 99), 20);
    assert_int_equal(at(66, 99), 31);
    show(draw_sprite_kinds, PF_SPRITES_BEHIND);
    assert_int_equal(at(0, 99), 25);
    assert_int_equal(at(0, 100), 2);
}

static void draw_words(const void *view, pf_canvas *canvas) {
    number_colours(canvas);
    pf_text_style style = {.colour = 1,
                           .ramp = {2},
                           .align = number_of(view),
                           .scale = 2,
                           .shadow = true,
                           .edge_colour = 3};
    pf_draw_textf(pf_screen_open(canvas, 2), 100, 10, &style, "%c ", 'L');
}

TEST(text_is_aligned_shaded_and_shadowed) {
    for (int align = PF_LEFT; align <= PF_RIGHT; align++) {
        show(draw_words, align);
        int left = 100 - 16 * align;
        assert_int_equal(at(left - 1, 10) | at(left, 9) | at(left + 5, 14), 0);
        assert_int_equal(at(left, 11), 2);
        assert_int_equal(at(left, 12), 1);
        assert_int_equal(at(left + 4, 14), 3);
    }
}

static int paintings;

static void paint_counted(pf_bitmap *bitmap, uint64_t key) {
    paintings++;
    pf_draw_rect(bitmap, 0, 0, 320, 256, (int)key);
}

static void draw_cached(const void *view, pf_canvas *canvas) {
    number_colours(canvas);
    pf_bitmap *screen = pf_screen_open_copy(
        pf_bitmap_cached(canvas, paint_counted, (uint64_t)number_of(view), 320, 256, 5));
    pf_draw_pixel(screen, number_of(view), 0, 0);
}

TEST(the_cache_paints_once_and_makes_room_when_it_is_full) {
    show(draw_cached, 31);
    int before = paintings;
    show(draw_cached, 31);
    assert_int_equal(paintings, before);
    for (int key = 1; key < 64; key++) {
        show(draw_cached, key % 32);
        for (int x = 0; x < 32; x++)
            assert_int_equal(at(x, 0), x == key % 32 ? 0 : key % 32);
    }
}

static const pf_art ragged = PF_ART("", "11", "1"), strange = PF_ART("#=1", "#?");

static void draw_mistake(const void *view, pf_canvas *canvas) {
    pf_bitmap *screen = pf_screen_open(canvas, 1);
    if (number_of(view) < 2)
        pf_draw_art(screen, number_of(view) ? &strange : &ragged, 0, 0, 0);
    else if (number_of(view) == 2)
        pf_draw_bitmap(pf_bitmap_new(canvas, 8192, 1024, 1), screen, 0, 0, 0);
    else if (number_of(view) == 3)
        pf_screen_show(canvas, &(pf_band){.first = {pf_bitmap_new(canvas, 100, 10, 1)}});
    else
        pf_colour_set(canvas, 32, 0);
}

TEST(mistakes_are_reported_every_time) {
    static const char *const faults[] = {"different lengths", "legend", "512 KB", "320 wide",
                                         "0 to 31"};
    for (int i = 0; i < 10; i++) {
        const char *fault = try_to_draw(draw_mistake, i / 2);
        assert_contains(fault ? fault : "none", faults[i / 2]);
    }
    show(draw_cached, 1);
}

// A white dot on black, or for a negative number, a black one on white.
static void draw_dot(const void *view, pf_canvas *canvas) {
    int place = abs(number_of(view));
    pf_colour_set(canvas, number_of(view) >= 0, 0xFFF);
    pf_draw_pixel(pf_screen_open(canvas, 1), place % 320, place / 320, 1);
}

TEST(one_pixel_anywhere_shows_in_gray_at_half_contrast) {
    for (int place = 0; place < 320 * 256; place += 41) {
        uint8_t gray[PF_GRAY_BYTES], wanted[PF_GRAY_BYTES];
        int number = place % 2 ? -place : place;
        memset(wanted, number < 0 ? 255 : 0, sizeof wanted);
        wanted[place / 320 * 84 / 256 * 84 + place % 320 * 84 / 320] = 128;
        pf_renderer_gray(renderer, &(pf_game){.draw = draw_dot}, &number, gray);
        assert_that(memcmp(gray, wanted, sizeof gray) == 0, "the dot at %d", place);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bands_scroll_wrap_and_cover_each_other),
        cmocka_unit_test(a_gradient_is_the_mix_on_every_row),
        cmocka_unit_test(colours_change_along_every_row),
        cmocka_unit_test(seventeen_colours_change_between_two_rows),
        cmocka_unit_test(five_or_six_planes_leave_time_for_fifteen),
        cmocka_unit_test(any_band_follows_any_other_with_no_row_lost),
        cmocka_unit_test(a_band_that_the_copper_has_no_time_for_is_a_fault),
        cmocka_unit_test(the_seventh_sprite_shows_on_a_screen_that_scrolls),
        cmocka_unit_test(the_multiplexer_shows_120_objects_and_counts_those_it_drops),
        cmocka_unit_test(sprites_are_attached_clipped_and_placed_in_depth),
        cmocka_unit_test(text_is_aligned_shaded_and_shadowed),
        cmocka_unit_test(the_cache_paints_once_and_makes_room_when_it_is_full),
        cmocka_unit_test(mistakes_are_reported_every_time),
        cmocka_unit_test(one_pixel_anywhere_shows_in_gray_at_half_contrast),
    };
    renderer = pf_renderer_create();
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    pf_renderer_free(renderer);
    return failed;
}
