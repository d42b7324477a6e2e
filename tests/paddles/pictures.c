// The paddle games' pictures: each shows its screen of characters, and nothing else.
#include <stdio.h>

#include "sim/paddles/breakout.h"
#include "sim/paddles/charset.h"
#include "sim/paddles/demo.h"
#include "sim/paddles/pong.h"
#include "tests/amiga/sheet.h"
#include "tests/support/test.h"

enum { PAPER_LEFT = 28, PAPER_TOP = 13, FRAMES = 5 };

static const uint32_t rgbs[PF_VIC_COLOURS] = {0x000000, 0xFFFFFF, 0xBB2222, 0x66DDDD,
                                              0x9922BB, 0x33AA33, 0x2233BB, 0xDDBB22};

static pf_vic_colour colour_at(const pf_vic_screen *screen, int x, int y) {
    int column = x / PF_CHARACTER_WIDTH, row = y / PF_CHARACTER_HEIGHT;
    if (x < 0 || y < 0 || column >= PF_VIC_COLUMNS || row >= PF_VIC_ROWS)
        return PF_VIC_CYAN;
    pf_vic_cell cell = screen->cells[row][column];
    bool ink = pf_charset_pixel(cell.glyph, x % PF_CHARACTER_WIDTH, y % PF_CHARACTER_HEIGHT);
    return ink ? cell.colour : PF_VIC_WHITE;
}

static void check_picture(pf_renderer *renderer, const pf_game *game, const void *view) {
    static uint8_t rgb[PF_SCREEN_HEIGHT][PF_SCREEN_WIDTH][3];
    pf_vic_screen screen = {0};
    if (game == &pf_game_pong)
        pf_pong_lay_out(view, &screen);
    else if (game == &pf_game_breakout)
        pf_breakout_lay_out(view, &screen);
    else
        pf_demo_lay_out(view, &screen);
    pf_renderer_rgb(renderer, game, view, (uint8_t *)rgb);
    for (int y = 0; y < PF_SCREEN_HEIGHT; y++)
        for (int x = 0; x < PF_SCREEN_WIDTH; x++)
            assert_that((uint32_t)(rgb[y][x][0] << 16 | rgb[y][x][1] << 8 | rgb[y][x][2]) ==
                            rgbs[colour_at(&screen, x - PAPER_LEFT, y - PAPER_TOP)],
                        "%s has the wrong colour at %d, %d", game->name, x, y);
}

// Checks frames from the first tick to the last, and makes a sheet and a picture of them.
static void check_game(const char *name, const char *options, const char *player) {
    pf_setup setup = test_setup(name, options, player, "vic:level=8");
    pf_episode *episode = test_episode(&setup, 7);
    uint32_t ticks = episode->ticks;
    pf_renderer *renderer = pf_renderer_create();
    test_sheet *sheet = test_sheet_create(3, 2, 2);
    pf_episode_start(&setup, episode, 7);
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        while (episode->ticks < ticks * frame * frame / ((FRAMES - 1) * (FRAMES - 1)))
            pf_episode_tick(&setup, episode, NULL, NULL);
        check_picture(renderer, setup.game, episode->data);
        test_sheet_add(sheet, setup.game, episode->data);
        if (frame == FRAMES / 2) {
            test_sheet_add_gray(sheet, setup.game, episode->data);
            test_picture(setup.game, episode->data, name);
        }
    }
    char sheet_name[PF_NAME_SIZE];
    snprintf(sheet_name, sizeof sheet_name, "%s-sheet", name);
    test_sheet_finish(sheet, sheet_name);
    pf_renderer_free(renderer);
    free(episode);
}

TEST(each_game_shows_its_characters_on_white_in_a_cyan_border) {
    check_game("pong", "", "track");
    check_game("breakout", "level=2", "track");
    check_game("paddle-demo", "", "random");
}

TEST(every_character_has_a_shape_of_its_own) {
    uint64_t shapes['Z' + 1] = {0};
    for (int glyph = PF_GLYPH_BALL; glyph <= 'Z'; glyph++) {
        if (glyph >= PF_GLYPHS && (glyph < '0' || (glyph > '9' && glyph < 'A')))
            continue;
        for (int i = 0; i < PF_CHARACTER_WIDTH * PF_CHARACTER_HEIGHT; i++)
            shapes[glyph] = shapes[glyph] * 3 +
                            pf_charset_pixel(glyph, i % PF_CHARACTER_WIDTH, i / PF_CHARACTER_WIDTH);
        for (int other = PF_GLYPH_BLANK; other < glyph; other++)
            assert_that(shapes[glyph] != shapes[other], "%d looks like %d", glyph, other);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_game_shows_its_characters_on_white_in_a_cyan_border),
        cmocka_unit_test(every_character_has_a_shape_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
