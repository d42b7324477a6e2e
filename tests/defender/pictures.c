// Defender's pictures. With PLAYFIELD_PICTURES set, this also writes contact sheets to look at.
#include "sim/defender/draw/scene.h"
#include "tests/amiga/sheet.h"
#include "tests/defender/stage.h"

// Plays the pilot's game on until a cue sounds, and then for some steps more.
static void play_past(const pf_setup *setup, pf_episode *episode, pf_defender_sound cue, int more) {
    const pf_defender_view *view = (const void *)episode->data;
    for (bool heard = false; !heard || more-- > 0; heard |= view->sounds >> cue & 1) {
        assert_that(!pf_episode_over(episode), "the game ended before cue %d", cue);
        pf_episode_tick(setup, episode, NULL, NULL);
    }
}

TEST(the_moments_of_a_pilots_game_draw_without_a_fault) {
    static const struct {
        pf_defender_sound cue;
        int more;
    } moments[] = {
        {DEF_SOUND_ALIEN_EXPLODES, 5},   {DEF_SOUND_BODY_FALLS, 8},  {DEF_SOUND_BODY_CAUGHT, 12},
        {DEF_SOUND_WAVE_END, 40},        {DEF_SOUND_MINE, 14},       {DEF_SOUND_POD_BURSTS, 16},
        {DEF_SOUND_SMART_BOMB, 3},       {DEF_SOUND_HYPERSPACE, 30}, {DEF_SOUND_SHIP_EXPLODES, 14},
        {DEF_SOUND_PLANET_EXPLODES, 22}, {DEF_SOUND_MISSILE, 60},    {DEF_SOUND_GAME_OVER, 0},
    };
    pf_setup setup = test_setup("defender", "", "pilot", NULL);
    pf_episode *episode = test_episode(&setup, 2);
    pf_episode_start(&setup, episode, 2);
    test_sheet *sheet = test_sheet_create(3, 4, 2);
    for (size_t i = 0; i < PF_COUNT(moments); i++) {
        play_past(&setup, episode, moments[i].cue, moments[i].more);
        test_sheet_add(sheet, setup.game, episode->data);
    }
    test_sheet_finish(sheet, "defender-game");
    free(episode);
    pf_setup_release(&setup);
}

TEST(every_screen_draws_without_a_fault) {
    pf_setup setup =
        test_setup("defender", "screens=true,players=2,lives=1,wave=6", "pilot", "pilot");
    pf_episode *episode = test_episode(&setup, 1);
    pf_episode_start(&setup, episode, 1);
    const pf_defender_view *view = (const void *)episode->data;
    test_sheet *sheet = test_sheet_create(3, 2, 2);
    unsigned wanted = (1U << DEF_FINISHED) - (1U << DEF_TITLE);
    for (; !pf_episode_over(episode); pf_episode_tick(&setup, episode, NULL, NULL)) {
        if (wanted >> view->phase & 1 && view->phase_ticks == 60) {
            test_sheet_add(sheet, setup.game, view);
            wanted &= ~(1U << view->phase);
        }
    }
    assert_int_equal(wanted, 0);
    test_sheet_finish(sheet, "defender-screens");
    free(episode);
    pf_setup_release(&setup);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_moments_of_a_pilots_game_draw_without_a_fault),
        cmocka_unit_test(every_screen_draws_without_a_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
