// The pictures of the slot games. Set PLAYFIELD_PICTURES to a folder to see them.
#include <stdio.h>

#include "sim/slots/double_dare.h"
#include "sim/slots/slots.h"
#include "sim/slots/take_it.h"
#include "tests/amiga/sheet.h"
#include "tests/support/test.h"

typedef bool moment(const void *view);

static bool at_jackpot(const void *seen) {
    const pf_slots_view *view = seen;
    return view->pot > 400 && pf_slots_line_of(view->reels) == PF_LINE_THREE_SLASHES;
}

static bool at_a_dare(const void *seen) {
    const pf_dare_view *view = seen;
    return view->race.pots[0] > 40 && view->points > 10 && view->event == PF_DARE_PAIR;
}

static bool at_a_covered_pair(const void *seen) {
    const pf_take_view *view = seen;
    return view->race.pots[0] > 140 && view->race.pulled && view->reels[0] == view->reels[2];
}

// Draws the start, the first telling moment (alone too, and in gray), the steps after it and the
// end.
static void draw_episode(const char *game, moment *is_telling) {
    pf_setup setup = test_setup(game, "", NULL, NULL);
    pf_episode *episode = test_episode(&setup, 4);
    test_sheet *sheet = test_sheet_create(3, 2, 2);
    pf_episode_start(&setup, episode, 4);
    test_sheet_add(sheet, setup.game, episode->data);
    int shown = 0;
    while (!pf_episode_over(episode)) {
        if (!shown && is_telling(episode->data)) {
            test_picture(setup.game, episode->data, game);
            test_sheet_add_gray(sheet, setup.game, episode->data);
        }
        if (shown ? shown < 3 : is_telling(episode->data)) {
            test_sheet_add(sheet, setup.game, episode->data);
            shown++;
        }
        pf_episode_tick(&setup, episode, NULL, NULL);
    }
    assert_int_equal(shown, 3);
    test_sheet_add(sheet, setup.game, episode->data);
    char name[PF_NAME_SIZE];
    snprintf(name, sizeof name, "%s-sheet", game);
    test_sheet_finish(sheet, name);
    free(episode);
}

TEST(episodes_draw_without_a_fault) {
    draw_episode("slots", at_jackpot);
    draw_episode("double-dare", at_a_dare);
    draw_episode("take-it", at_a_covered_pair);
}

TEST(the_largest_numbers_draw_without_a_fault) {
    static const char *const machines[][2] = {
        {"slots", "pot=1e9,bank=1e9,stake=1e4,pay_bar=1e4,pay_three_bars=0,pulls=40"},
        {"double-dare", "target=1e6,pay_pair=1e4,pay_triple=1e4"},
        {"take-it", "pot=990000,target=1e6,pay_pair=1e4,pay_triple=1e4,reveal=false"},
    };
    test_sheet *sheet = test_sheet_create(3, 1, 2);
    for (size_t i = 0; i < PF_COUNT(machines); i++) {
        pf_setup setup = test_setup(machines[i][0], machines[i][1], NULL, NULL);
        pf_episode *episode = test_episode(&setup, 1);
        assert_true(episode->terminated);
        test_sheet_add(sheet, setup.game, episode->data);
        free(episode);
    }
    test_sheet_finish(sheet, "slots-large");
}

// An agent that learns from pixels has to be able to read the reels.
TEST(every_place_of_the_reels_has_its_own_gray_picture) {
    static uint8_t gray[PF_REEL_PLACES][PF_GRAY_BYTES];
    pf_renderer *renderer = pf_renderer_create();
    pf_setup setup = test_setup("slots", "", "me", NULL);
    pf_episode *episode = test_episode(&setup, 1);
    for (unsigned place = 0; place < PF_REEL_PLACES; place++) {
        pf_reels_stand(((pf_slots_view *)episode->data)->reels, place);
        pf_renderer_gray(renderer, setup.game, episode->data, gray[place]);
        for (unsigned other = 0; other < place; other++) {
            int far_apart = 0;
            for (int i = 0; i < PF_GRAY_BYTES; i++)
                far_apart += abs(gray[place][i] - gray[other][i]) > 64;
            assert_in_range(far_apart, 50, PF_GRAY_BYTES);
        }
    }
    free(episode);
    pf_renderer_free(renderer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(episodes_draw_without_a_fault),
        cmocka_unit_test(the_largest_numbers_draw_without_a_fault),
        cmocka_unit_test(every_place_of_the_reels_has_its_own_gray_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
