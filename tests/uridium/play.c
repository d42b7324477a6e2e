// Long seeded play: the invariants hold on every tick, and `pilot` is as good as it should be.
#include "sim/core/replay.h"
#include "sim/uridium/flight.h"
#include "sim/uridium/programs.h"
#include "sim/uridium/reactor.h"
#include "sim/uridium/scoring.h"
#include "sim/uridium/waves.h"
#include "tests/uridium/rig.h"

static const char *const OPTIONS[] = {"", "players=2,mode=together", "players=2,start=7",
                                      "start=13,lives=9", "players=2,mode=together,start=12"};

// What an invariant needs to know of the tick before.
typedef struct {
    ur_course course;
    int phase, x[UR_SEATS];
    bool alive[UR_SEATS];
    int64_t scores[UR_SEATS];
} past;

static past remember(const ur_view *view) {
    past then = {view->course, view->phase};
    for (int seat = 0; seat < view->seats; seat++) {
        then.x[seat] = ur_ship_place(view, seat).x;
        then.alive[seat] = view->players[seat].alive;
        then.scores[seat] = view->players[seat].score;
    }
    return then;
}

#define HOLDS(condition) assert_that(condition, "at tick %u: %s", view->ticks, #condition)

static void check_manta(const ur_view *view, const past *then, int seat) {
    const ur_player *player = &view->players[seat];
    ur_point ship = ur_ship_place(view, seat);
    HOLDS(ship.y >= UR_MANTA_TOP && ship.y <= UR_MANTA_BOTTOM);
    HOLDS(abs(player->manta.offset) <= UR_WING_REACH);
    HOLDS(player->shield_ticks || !ur_hits_wall(ur_hull_in_view(view), ship.x, &player->manta));
    if (view->course.turn || !then->alive[seat])
        return;
    HOLDS((ship.x - then->x[seat]) * view->course.facing > 0); // never backwards
    HOLDS(abs(view->course.velocity) >= UR_SLOWEST && abs(view->course.velocity) <= UR_FASTEST);
    HOLDS(view->course.facing == then->course.facing);
}

static void check(const ur_view *view, const past *then) {
    for (int seat = 0; seat < view->seats; seat++) {
        const ur_player *player = &view->players[seat];
        HOLDS(player->score >= then->scores[seat]);
        HOLDS(player->lives <= UR_MOST_LIVES && player->lives >= player->alive);
        if (player->alive && view->phase == UR_PHASE_FLIGHT && then->phase == UR_PHASE_FLIGHT)
            check_manta(view, then, seat);
        if (player->alive && view->phase == UR_PHASE_REACTOR) {
            ur_point robot = ur_place(&player->robot);
            HOLDS(robot.x > 0 && robot.x < 2 * UR_HALF_SCREEN && robot.y > 0 &&
                  robot.y < UR_HEIGHT);
        }
    }
    const ur_hull *hull = ur_hull_in_view(view);
    HOLDS(view->course.x > -300 && view->course.x < hull->columns * UR_TILE + 300);
    HOLDS(view->phase != UR_PHASE_LANDING || hull->waves == ur_scripted_waves(hull->level));
    for (uint64_t left = view->live; left;) {
        int slot = ur_take_bit(&left);
        const ur_actor *actor = &view->actors[slot];
        HOLDS(pf_uridium_species[actor->kind].slots >> slot & 1);
        HOLDS(actor->at < pf_uridium_programs[actor->program].length && actor->height <= UR_RAISED);
    }
}

// Plays episodes for at least this many ticks, and returns a bit for each sound that was heard. A
// held seat keeps each random action for a while, and so reaches speeds that `random` never does.
static uint32_t play(const char *policy, uint64_t ticks) {
    uint32_t cues = 0;
    for (uint64_t seed = 0, played = 0; played < ticks; seed++) {
        pf_setup setup = test_setup("uridium", OPTIONS[seed % PF_COUNT(OPTIONS)], policy, policy);
        pf_episode *episode = pf_episode_alloc(&setup);
        assert_that(episode, "out of memory");
        const ur_view *view = (const ur_view *)episode->data;
        pf_rng rng = pf_rng_seed(seed);
        uint16_t actions[PF_MAX_SEATS] = {0};
        for (pf_episode_start(&setup, episode, seed); !pf_episode_over(episode); played++) {
            if (pf_rng_one_in(&rng, 8))
                actions[pf_rng_below(&rng, 2)] = pf_rng_below(&rng, UR_ACTIONS);
            past then = remember(view);
            pf_episode_tick(&setup, episode, actions, NULL);
            check(view, &then);
            cues |= view->cues;
        }
        assert_true(episode->terminated);
        free(episode);
        pf_setup_release(&setup);
    }
    return cues;
}

TEST(the_invariants_hold_over_11_million_ticks_in_which_every_sound_is_heard) {
    uint32_t cues = play("random", test_rounds(4000000)) | play("me", test_rounds(4000000)) |
                    play("pilot", test_rounds(3000000));
    assert_int_equal(cues, (1U << UR_CUES) - 1);
}

// The sum of seat 0's scores in games that are cut off at `max_steps`, and how many of them
// destroyed a dreadnought.
static int64_t total_score(const char *policy, int games, uint32_t max_steps, int *victories) {
    pf_setup setup = test_setup("uridium", "", policy, NULL);
    setup.max_steps = max_steps;
    int64_t total = 0;
    for (int seed = 0; seed < games; seed++) {
        pf_episode *episode = test_episode(&setup, seed);
        pf_outcome outcome = pf_episode_outcome(&setup, episode);
        total += outcome.scores[0];
        *victories += (int)outcome.samples[0].value;
        free(episode);
    }
    pf_setup_release(&setup);
    return total;
}

TEST(pilot_destroys_the_first_dreadnought_and_far_outscores_random) {
    enum { GAMES = 100 };
    int victories = 0;
    int flukes = 0;
    int64_t pilot = total_score("pilot", GAMES, 5000, &victories);
    int64_t random = total_score("random", GAMES, pf_game_uridium.terms.max_steps, &flukes);
    assert_true(victories >= GAMES * 80 / 100);
    assert_true(random > 0 && pilot >= 5 * random);
}

TEST(a_recorded_pilot_game_reaches_the_second_fleet_and_verifies) {
    pf_setup setup = test_setup("uridium", "", "pilot", NULL);
    pf_episode *episode = pf_episode_alloc(&setup);
    pf_tape tape = {0};
    pf_replay replay;
    pf_episode *last = NULL;
    pf_episode_reset(&setup, episode, 1, &tape);
    assert_ok(pf_replay_record(&replay, &setup, episode, &tape, &test_error));
    assert_ok(pf_replay_verify(&replay, &last, &test_error));
    assert_true(ur_fleet(((const ur_view *)last->data)->hulls[0].level) >= 2);
    pf_replay_free(&replay);
    pf_buffer_free(&tape.bytes);
    free(last);
    free(episode);
    pf_setup_release(&setup);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_invariants_hold_over_11_million_ticks_in_which_every_sound_is_heard),
        cmocka_unit_test(pilot_destroys_the_first_dreadnought_and_far_outscores_random),
        cmocka_unit_test(a_recorded_pilot_game_reaches_the_second_fleet_and_verifies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
