// For every game, a vector gives step for step what single episodes give when they are driven as
// Gymnasium's SyncVectorEnv drives its environments.
#include "sim/core/registry.h"
#include "sim/vec/kernel.h"
#include "tests/support/levels.h"
#include "tests/vec/arrays.h"

enum { MAX_COUNT = 63, SEED = 11 };

// One environment of a SyncVectorEnv.
typedef struct {
    pf_episode *episode;
    int64_t paid[PF_MAX_SEATS];
    bool terminated, truncated;
} single;

typedef struct {
    const pf_setup *setup;
    pf_autoreset mode;
    test_vec tested;
    single singles[MAX_COUNT];
    int seats[PF_MAX_SEATS]; // the held ones
    pf_rng rng;
    int endings;
} trial;

static void reset_single(const trial *t, single *one, uint64_t seed) {
    pf_episode_reset(t->setup, one->episode, seed, NULL);
    *one = (single){.episode = one->episode};
}

static void check_views(const trial *t, size_t i, const pf_vec_views *views) {
    static _Alignas(8) uint8_t wanted[PF_RGB_BYTES];
    const pf_game *game = t->setup->game;
    const pf_episode *episode = t->singles[i].episode;
    for (size_t held = 0; held < t->tested.seats; held++) {
        size_t row = i * t->tested.seats + held;
        assert_int_equal(views->score[row], game->score(episode->data, t->seats[held]));
        for (pf_observation kind = 0; kind < PF_OBSERVE_KINDS; kind++) {
            if (!views->obs[kind])
                continue;
            size_t bytes = pf_observe_layout(game, kind).bytes;
            pf_observe_array(t->setup, episode, t->seats[held], kind, t->tested.all.renderer,
                             wanted);
            assert_that(memcmp((char *)views->obs[kind] + row * bytes, wanted, bytes) == 0,
                        "%s, %s: the %s of instance %zu differs at tick %u", game->name,
                        pf_autoreset_name(t->mode), pf_observe_name(kind), i, episode->ticks);
        }
    }
}

static void check_now(const trial *t, size_t i) {
    check_views(t, i, &t->tested.out.now);
    for (size_t held = 0; held < t->tested.seats; held++)
        assert_int_equal(t->tested.out.acting[i * t->tested.seats + held],
                         t->singles[i].episode->acting >> t->seats[held] & 1);
    assert_memory_equal(pf_vec_episode(t->tested.vec, i), t->singles[i].episode,
                        t->setup->episode_size);
}

static void check_results(const trial *t, size_t i, const int64_t *rewards) {
    for (size_t held = 0; held < t->tested.seats; held++)
        assert_near(t->tested.out.reward[i * t->tested.seats + held],
                    (double)rewards[t->seats[held]], 0);
    assert_int_equal(t->tested.out.terminated[i], t->singles[i].terminated);
    assert_int_equal(t->tested.out.truncated[i], t->singles[i].truncated);
}

static void follow_step(trial *t, size_t i) {
    single *one = &t->singles[i];
    int64_t rewards[PF_MAX_SEATS] = {0};
    if (one->terminated || one->truncated) {
        assert_int_equal(t->mode, PF_AUTORESET_NEXT_STEP);
        reset_single(t, one, pf_episode_next_seed(one->episode->seed));
    } else {
        uint16_t actions[PF_MAX_SEATS] = {0};
        for (size_t held = 0; held < t->tested.seats; held++)
            actions[t->seats[held]] = t->tested.actions[i * t->tested.seats + held];
        pf_episode_step(t->setup, one->episode, actions, NULL);
        for (int seat = 0; seat < PF_MAX_SEATS; seat++) {
            rewards[seat] = one->episode->returns[seat] - one->paid[seat];
            one->paid[seat] = one->episode->returns[seat];
        }
        one->terminated = one->episode->terminated;
        one->truncated = one->episode->truncated;
    }
    check_results(t, i, rewards);
    t->endings += one->terminated || one->truncated;
    if (t->mode == PF_AUTORESET_SAME_STEP && (one->terminated || one->truncated)) {
        check_views(t, i, &t->tested.out.final);
        reset_single(t, one, pf_episode_next_seed(one->episode->seed));
    }
    check_now(t, i);
}

// Steps in two ranges, the later one first.
static void step_both(trial *t) {
    const pf_game *game = t->setup->game;
    for (size_t i = 0; i < t->tested.count * t->tested.seats; i++)
        t->tested.actions[i] = pf_rng_below(
            &t->rng, pf_rng_one_in(&t->rng, 8) ? game->action_count : game->minimal_actions);
    assert_ok(pf_vec_check(t->tested.vec, t->tested.actions, &test_error));
    pf_vec_range early = t->tested.all, late = t->tested.all;
    late.first = early.count = pf_rng_below(&t->rng, t->tested.count + 1);
    late.count = t->tested.count - late.first;
    pf_vec_step(t->tested.vec, &late, t->tested.actions, &t->tested.out);
    pf_vec_step(t->tested.vec, &early, t->tested.actions, &t->tested.out);
    for (size_t i = 0; i < t->tested.count; i++)
        follow_step(t, i);
}

// Resets those that need it, and now and then one that does not.
static void reset_by_mask(trial *t) {
    uint8_t mask[MAX_COUNT];
    bool any = false;
    for (size_t i = 0; i < t->tested.count; i++) {
        bool ended = t->singles[i].terminated || t->singles[i].truncated;
        mask[i] = (ended && t->mode == PF_AUTORESET_DISABLED) || pf_rng_one_in(&t->rng, 400);
        any |= mask[i];
    }
    if (!any)
        return;
    pf_vec_reset(t->tested.vec, &t->tested.all, &(pf_vec_start){.mask = mask}, &t->tested.out);
    for (size_t i = 0; i < t->tested.count; i++) {
        if (mask[i])
            reset_single(t, &t->singles[i], pf_episode_next_seed(t->singles[i].episode->seed));
        check_results(t, i, (int64_t[PF_MAX_SEATS]){0});
        check_now(t, i);
    }
}

static void run_trial(const pf_setup *setup, size_t count, pf_autoreset mode, int steps,
                      bool pictures) {
    trial t = {.setup = setup, .mode = mode, .rng = pf_rng_seed(mode)};
    t.tested = test_vec_create((pf_vec_desc){setup, count, mode}, pictures);
    for (int seat = 0, held = 0; seat < PF_MAX_SEATS; seat++)
        if (setup->held >> seat & 1)
            t.seats[held++] = seat;
    test_vec_reset(&t.tested, SEED);
    for (size_t i = 0; i < count; i++) {
        t.singles[i].episode = test_episode(setup, pf_seed_derive(SEED, i));
        check_results(&t, i, (int64_t[PF_MAX_SEATS]){0});
        check_now(&t, i);
    }
    for (int step = 0; step < steps; step++) {
        step_both(&t);
        reset_by_mask(&t);
    }
    assert_that(t.endings > 0, "no episode of %s ended", setup->game->name);
    for (size_t i = 0; i < count; i++)
        free(t.singles[i].episode);
    test_vec_free(&t.tested);
}

typedef struct {
    uint32_t max_steps, repeat;
    double sticky;
    int steps;
    bool pictures;
} conditions;

static void try_every_game(conditions given) {
    static const char *const seatings[][2] = {{"me", "random"}, {"random", "me"}, {"me", "me"}};
    for (size_t g = 0; g < pf_registry_count(); g++) {
        const pf_game *game = pf_registry_at(g);
        if (given.pictures && !game->draw)
            continue;
        for (size_t s = 0; s < (game->terms.seats == 2 ? PF_COUNT(seatings) : 1); s++) {
            pf_setup setup = test_setup(game->name, "", seatings[s][0], seatings[s][1]);
            setup.max_steps = given.max_steps;
            setup.repeat = given.repeat;
            assert_ok(pf_setup_set_sticky(&setup, given.sticky, &test_error));
            for (pf_autoreset mode = 0; mode < PF_AUTORESET_MODES; mode++)
                run_trial(&setup, 5, mode, given.steps, given.pictures);
            pf_setup_release(&setup);
        }
    }
}

TEST(plain_steps_match) {
    try_every_game(
        (conditions){.max_steps = test_rounds(450), .repeat = 1, .steps = test_rounds(1000)});
}

TEST(repeated_steps_match) {
    try_every_game(
        (conditions){.max_steps = test_rounds(900) + 1, .repeat = 4, .steps = test_rounds(500)});
}

TEST(sticky_steps_match) {
    try_every_game((conditions){.max_steps = 100, .repeat = 1, .sticky = 0.25, .steps = 300});
}

TEST(episodes_of_one_tick_match) {
    try_every_game((conditions){.max_steps = 1, .repeat = 1, .steps = 20});
}

// Ranges of these sizes are played partly by a kernel and partly by the plain game.
TEST(the_kernels_match) {
    static const struct {
        const char *game, *options, *left, *right;
        uint32_t max_steps, repeat;
    } cases[] = {
        {"pong", "", "me", "vic", 20000, 1},
        {"pong", "points=2", "vic:level=1", "me", 20000, 4},
        {"pong", "points=3", "me", "me", 20000, 1},
        {"pong", "points=1", "me", "vic:level=9", 23, 3},
        {"pong", "points=99", "vic:level=8", "me", 700, 1},
        {"pong", "points=2", "me", "me", 20000, 60},
        {"breakout", "", "me", NULL, 20000, 1},
        {"breakout", "level=2", "me", NULL, 20000, 1},
        {"breakout", "level=3", "me", NULL, 57, 4},
        {"transfer", "", "me", "c64", 20000, 1},
        {"transfer", "wires=16,shot_frames=252,play_steps=200", "me", "me", 20000, 3},
        {"transfer", "wires=16,shot_frames=254", "c64", "me", 20000, 3},
        {"transfer", "wires=6,shot_frames=1,run_out_frames=2,step_frames=2", "me", "me", 20000, 2},
        {"transfer",
         "edition=p90,shot_frames=9,splitter_weight=20,joiner_weight=40,generator_weight=5,changer_"
         "weight=5",
         "me", "me", 20000, 2},
    };
    int ticks = TEST_SANITIZED ? 300 : 1500;
    for (size_t i = 0; i < PF_COUNT(cases); i++) {
        pf_setup setup = test_setup(cases[i].game, cases[i].options, cases[i].left, cases[i].right);
        setup.max_steps = TEST_SANITIZED ? pf_min(cases[i].max_steps, 200) : cases[i].max_steps;
        setup.repeat = cases[i].repeat;
        FOR_EACH_LEVEL (level) {
            assert_non_null(pf_vec_kernels_for(&setup).builds[level]);
            for (pf_autoreset mode = 0; mode < PF_AUTORESET_MODES; mode++)
                run_trial(&setup, MAX_COUNT, mode, ticks / (int)setup.repeat, false);
        }
    }
}

// Its stream's next output is 0, which would bias a draw, and so is drawn again.
static void check_drawing_again(void) {
    pf_setup setup = test_setup("pong", "", "me", "vic");
    test_vec tested = test_vec_create((pf_vec_desc){&setup, PF_VEC_MAX_LANES}, false);
    test_vec_reset(&tested, SEED);
    test_vec_step(&tested);
    ((pf_episode *)pf_vec_episode(tested.vec, 3))->streams[1] = (pf_rng){{0, 77, 12345, 0}};
    pf_episode *twins[PF_VEC_MAX_LANES];
    for (size_t i = 0; i < PF_VEC_MAX_LANES; i++) {
        twins[i] = pf_episode_alloc(&setup);
        pf_episode_copy(&setup, twins[i], &setup, pf_vec_episode(tested.vec, i));
        pf_episode_step(&setup, twins[i], tested.actions, NULL);
    }
    test_vec_step(&tested);
    for (size_t i = 0; i < PF_VEC_MAX_LANES; i++) {
        assert_memory_equal(pf_vec_episode(tested.vec, i), twins[i], setup.episode_size);
        free(twins[i]);
    }
    test_vec_free(&tested);
}

TEST(pongs_lanes_draw_again_as_the_vic_does) {
    FOR_EACH_LEVEL (level)
        check_drawing_again();
}

TEST(pictures_match) {
    try_every_game((conditions){.max_steps = 30, .repeat = 20, .steps = 3, .pictures = true});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_steps_match),
        cmocka_unit_test(repeated_steps_match),
        cmocka_unit_test(sticky_steps_match),
        cmocka_unit_test(episodes_of_one_tick_match),
        cmocka_unit_test(the_kernels_match),
        cmocka_unit_test(pongs_lanes_draw_again_as_the_vic_does),
        cmocka_unit_test(pictures_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
