// Long seeded play: the bugs of the original cannot happen, and the pilot is as good as is claimed.
#include <stdio.h>

#include "sim/core/replay.h"
#include "sim/core/setup.h"
#include "tests/defender/stage.h"

enum { SCANNER_WIDTH = 160, SCANNER_HEIGHT = 30 };

// What is remembered from step to step.
typedef struct {
    int32_t wave[PF_MAX_SEATS];
    uint8_t credits;
    bool pod_burst[PF_MAX_SEATS]; // in that seat's present wave
    uint8_t heights[DEF_PIECES];  // as last checked
    uint32_t sounds;              // every cue heard
    uint64_t steps;
} watch;

static void check_places(const pf_defender_thing *things, int count, int seen[DEF_KINDS]) {
    for (const pf_defender_thing *thing = things; thing < things + count; thing++) {
        if (thing->kind == DEF_BODY && thing->mode == DEF_DEAD)
            continue;
        assert_that(thing->y >= DEF_TOP && thing->y <= DEF_BOTTOM && thing->x == def_wrap(thing->x),
                    "a %s is at %d, %d", pf_defender_kinds[thing->kind].name, thing->x, thing->y);
        seen[thing->kind]++;
    }
}

// The dots are compared with the game's own counts of the living, which are kept apart from the
// lists that the scanner reads.
static void check_scanner(const pf_defender_view *view) {
    pf_defender_dot dots[DEF_MAX_DOTS];
    int seen[DEF_KINDS] = {0};
    for (int i = pf_defender_scan(view, SCANNER_WIDTH, SCANNER_HEIGHT, dots) - 1; i >= 0; i--) {
        assert_that((unsigned)dots[i].x < SCANNER_WIDTH && (unsigned)dots[i].y < SCANNER_HEIGHT,
                    "a dot is off the scanner");
        seen[dots[i].kind]++;
    }
    for (int kind = 0; kind < DEF_ALIEN_KINDS; kind++)
        assert_that(seen[kind] == view->alive[kind], "a dot of kind %d has no alien", kind);
    assert_that(seen[DEF_BODY] == def_player(view)->bodies_alive, "a dot has no Body");
}

static void check_swarmers(const pf_defender_view *view, watch *past, int mover) {
    past->pod_burst[mover] |= view->sounds >> DEF_SOUND_POD_BURSTS & 1;
    for (int seat = 0; seat < view->seats; seat++) {
        const pf_defender_player *player = &view->players[seat];
        past->pod_burst[seat] &= player->wave == past->wave[seat] && view->credits == past->credits;
        past->wave[seat] = player->wave;
        int swarmers =
            player->waiting[DEF_SWARMER] + (seat == view->turn) * view->alive[DEF_SWARMER];
        assert_that(!swarmers || past->pod_burst[seat], "a Swarmer is left from an earlier wave");
    }
    past->credits = view->credits;
}

static void check_landscape(const pf_defender_player *player, watch *past) {
    if (memcmp(past->heights, player->heights, DEF_PIECES) == 0)
        return;
    memcpy(past->heights, player->heights, DEF_PIECES);
    for (int i = 0; i < DEF_PIECES; i++)
        assert_in_range(player->heights[i], DEF_PEAK_PX, DEF_VALLEY_PX);
}

// Every Body in the air hangs from exactly one Lander.
static void check_abductions(const pf_defender_view *view) {
    const pf_defender_thing *bodies = def_player(view)->bodies;
    int holders[DEF_BODIES] = {0};
    for (const pf_defender_thing *a = view->aliens; a < view->aliens + view->alien_count; a++)
        if (a->kind == DEF_LANDER && a->mode == DEF_LIFTING)
            holders[a->target] += a->x == bodies[a->target].x;
    for (int i = 0; i < DEF_BODIES; i++)
        assert_that(bodies[i].mode != DEF_LIFTED || holders[i] == 1, "a Body hangs in the air");
}

static void check_vector(const pf_defender_view *view) {
    float vector[DEF_VECTOR_SIZE];
    pf_game_defender.write_vector(view, 0, vector);
    for (int i = 0; i < DEF_VECTOR_SIZE; i++)
        assert_that(fabsf(vector[i]) <= 1, "entry %d of the vector is %f", i, vector[i]);
}

static void check(const pf_defender_view *view, watch *past, int mover) {
    const pf_defender_player *player = def_player(view);
    int seen[DEF_KINDS] = {0};
    check_places(view->aliens, view->alien_count, seen);
    check_places(view->shots, view->shot_count, seen);
    check_places(player->bodies, DEF_BODIES, seen);
    assert_that(view->ship.y >= DEF_TOP && view->ship.y <= DEF_BOTTOM,
                "the ship is off the screen");
    assert_that(seen[DEF_SWARMER] <= 20 && seen[DEF_BAITER] <= 4 &&
                    seen[DEF_MISSILE] + seen[DEF_MINE] <= 20 && view->laser_count <= 4,
                "a pool overflows");
    assert_that(player->bodies_alive || !seen[DEF_LANDER], "a Lander is in deep space");
    assert_that(player->ships >= 0 && player->bombs >= 0, "a stock is overdrawn");
    check_scanner(view);
    check_swarmers(view, past, mover);
    check_landscape(player, past);
    check_abductions(view);
    if (view->sounds >> DEF_SOUND_MISSILE & 1) // the fastest things of all
        check_vector(view);
    past->sounds |= view->sounds;
    past->steps++;
}

// Plays whole episodes, with each set of options in turn, for at least so many steps. The seats are
// the policy's; or with "me" they hold random controls, and jump far less often than `random` does.
static void play_for(const char *policy, uint64_t steps, watch *past) {
    static const char *const options[] = {"", "wave=4,players=2", "wave=13,lives=9",
                                          "screens=true,wave=8,credits=2,players=2,lives=1"};
    const uint64_t until = past->steps + steps;
    for (uint64_t seed = 0; past->steps < until; seed++) {
        pf_setup setup = test_setup("defender", options[seed % PF_COUNT(options)], policy, policy);
        pf_episode *episode = pf_episode_alloc(&setup);
        assert_that(episode, "out of memory");
        pf_episode_start(&setup, episode, seed);
        const pf_defender_view *view = (const void *)episode->data;
        pf_rng rng = pf_rng_seed(seed);
        uint16_t actions[PF_MAX_SEATS] = {0};
        memset(past->wave, 0, sizeof(past->wave));
        while (!pf_episode_over(episode)) {
            const int mover = view->turn;
            if (pf_rng_one_in(&rng, 20))
                actions[mover] = pf_rng_below(&rng, pf_game_defender.action_count);
            pf_episode_tick(&setup, episode, actions, NULL);
            check(view, past, mover);
        }
        free(episode);
        pf_setup_release(&setup);
    }
}

TEST(the_invariants_hold_over_ten_million_steps_in_which_everything_happens) {
    watch past = {0};
    play_for("random", test_rounds(3000000), &past);
    play_for("me", test_rounds(3000000), &past);
    play_for("pilot", test_rounds(4000000), &past);
    assert_int_equal(past.sounds, (1U << DEF_SOUNDS) - 1);
}

// The mean score of some games, each cut off after so many steps, and the share that clear a wave.
static double mean_score(const char *policy, uint64_t games, uint32_t steps, double *clear_rate) {
    pf_setup setup = test_setup("defender", "", policy, NULL);
    setup.max_steps = steps;
    double score = 0, cleared = 0;
    for (uint64_t seed = 0; seed < games; seed++) {
        pf_episode *episode = test_episode(&setup, seed);
        const pf_outcome outcome = pf_episode_outcome(&setup, episode);
        score += (double)outcome.scores[0];
        cleared += (double)outcome.samples[0].value;
        free(episode);
    }
    pf_setup_release(&setup);
    *clear_rate = cleared / (double)games;
    return score / (double)games;
}

TEST(the_pilot_clears_wave_1_and_scores_five_times_what_random_does) {
    double pilot_rate, random_rate;
    // The pilot's games are cut short, which can only count against it.
    const double pilot = mean_score("pilot", test_rounds(200), 5000, &pilot_rate);
    const double random = mean_score("random", test_rounds(1000), 90000, &random_rate);
    assert_true(pilot_rate >= 0.8);
    assert_true(random > 0 && pilot >= 5 * random);
}

TEST(a_recorded_game_of_the_pilot_reaches_wave_5) {
    pf_setup setup = test_setup("defender", "", "pilot", NULL);
    pf_episode *episode = test_episode(&setup, 1);
    pf_tape tape = {0};
    pf_replay replay;
    pf_episode_reset(&setup, episode, 1, &tape);
    assert_true(def_player((const void *)episode->data)->wave >= 5);
    assert_ok(pf_replay_record(&replay, &setup, episode, &tape, &test_error));
    assert_ok(pf_replay_verify(&replay, NULL, &test_error));
    pf_replay_free(&replay);
    pf_buffer_free(&tape.bytes);
    free(episode);
    pf_setup_release(&setup);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_invariants_hold_over_ten_million_steps_in_which_everything_happens),
        cmocka_unit_test(the_pilot_clears_wave_1_and_scores_five_times_what_random_does),
        cmocka_unit_test(a_recorded_game_of_the_pilot_reaches_wave_5),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
