// The pictures of `transfer` and `ladder`.
#include "sim/transfer/ladder.h"
#include "sim/transfer/transfer.h"
#include "tests/amiga/sheet.h"
#include "tests/transfer/support.h"

enum { YELLOW = 0xFFCC11, VIOLET = 0xBB44FF, BLACK = 0x000011 };

// Places on a board of 12 wires.
enum { COLUMN_X = 160, OUTER_X = 35, INNER_X = 125, TOP_Y = 72, PITCH = 14, PULSE = 12 };

static uint8_t rgb[PF_RGB_BYTES];

static void draw(const pf_duel *duel) {
    pf_renderer *renderer = pf_renderer_create();
    assert_that(renderer, "out of memory");
    pf_renderer_rgb(renderer, &pf_game_transfer, duel, rgb);
    assert_null(pf_renderer_fault(renderer));
    pf_renderer_free(renderer);
}

// A bit for each of the PULSE pixels from x on, along a row's middle, that has a colour.
static unsigned shows(int x, int row, int colour) {
    unsigned found = 0;
    for (int i = 0; i < PULSE; i++) {
        const uint8_t *pixel = &rgb[((TOP_Y + row * PITCH - 1) * PF_SCREEN_WIDTH + x + i) * 3];
        found |= (unsigned)((pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == colour) << i;
    }
    return found;
}

TEST(a_wire_is_black_until_it_is_live_and_then_moves_in_its_colour) {
    pf_duel duel = test_duel_board("", "C", "", "");
    draw(&duel);
    assert_true(shows(OUTER_X, 0, BLACK) && shows(INNER_X, 0, BLACK));
    test_duel_fire(&duel, 0, PF_PARKED);
    test_duel_wait(&duel, 2);
    draw(&duel);
    assert_false(shows(OUTER_X, 0, BLACK) || shows(OUTER_X, 0, VIOLET));
    assert_true(shows(INNER_X, 0, VIOLET)); // past the changer
    assert_true(shows(OUTER_X, 1, BLACK));
    unsigned before = shows(OUTER_X, 0, YELLOW);
    test_duel_wait(&duel, 1);
    draw(&duel);
    assert_true(before && shows(OUTER_X, 0, YELLOW) != before);
}

TEST(only_a_cell_that_both_colours_feed_flashes) {
    pf_duel duel = test_duel_board("", "", "", "");
    test_duel_fire(&duel, 3, 3);
    test_duel_fire(&duel, 5, PF_PARKED);
    test_duel_wait(&duel, 2);
    int yellow[2] = {0};
    for (int step = 0; step < 4; step++, test_duel_wait(&duel, 1)) {
        draw(&duel);
        yellow[0] += shows(COLUMN_X, 3, YELLOW) != 0;
        yellow[1] += shows(COLUMN_X, 5, YELLOW) != 0;
        assert_true(shows(COLUMN_X, 1, VIOLET));
    }
    assert_int_equal(yellow[0], 2);
    assert_int_equal(yellow[1], 4);
}

// Adds an episode at a tick to a sheet, and writes it as a picture of its own if it has a name.
static void add(test_sheet *sheet, const pf_setup *setup, uint64_t seed, uint32_t tick,
                const char *name) {
    pf_episode *episode = pf_episode_alloc(setup);
    pf_episode_start(setup, episode, seed);
    while (!pf_episode_over(episode) && episode->ticks < tick)
        pf_episode_tick(setup, episode, (const uint16_t[PF_MAX_SEATS]){0}, NULL);
    test_sheet_add(sheet, setup->game, episode->data);
    if (name)
        test_picture(setup->game, episode->data, name);
    free(episode);
}

TEST(every_phase_draws_without_a_fault) {
    pf_setup setups[] = {
        test_setup("transfer", "player_droid=1,robot_droid=247", "c64", "c64"),
        test_setup("transfer", "edition=p90,robot_droid=711,wire_weight=7", "p90", "p90"),
        test_setup("transfer",
                   "wires=16,wire_weight=2,player_droid=999,robot_droid=598,player_base_shots=20",
                   "c64", "c64"),
        test_setup("transfer", "wires=4", "c64", "c64"),
        test_setup("ladder", "bypass=true", "stepwise", NULL),
        test_setup("ladder", "player_base_shots=20", "greedy", NULL),
    };
    test_sheet *sheet = test_sheet_create(3, 3, 2);
    add(sheet, &setups[0], 3, 0, NULL);
    add(sheet, &setups[1], 5, 42, "transfer");
    add(sheet, &setups[2], 1, 80, NULL);
    add(sheet, &setups[0], 3, UINT32_MAX, NULL);
    add(sheet, &setups[3], 1, 20, NULL);
    add(sheet, &setups[4], 1, 4, "ladder");
    add(sheet, &setups[5], 1, 0, NULL);
    add(sheet, &setups[5], 1, 150, NULL);
    add(sheet, &setups[5], 1, UINT32_MAX, NULL);
    test_sheet_finish(sheet, "transfer-sheet");
    for (size_t i = 0; i < PF_COUNT(setups); i++)
        pf_setup_release(&setups[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wire_is_black_until_it_is_live_and_then_moves_in_its_colour),
        cmocka_unit_test(only_a_cell_that_both_colours_feed_flashes),
        cmocka_unit_test(every_phase_draws_without_a_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
