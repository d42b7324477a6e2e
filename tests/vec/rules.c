// A vector's seeds, clones, recordings, threads and refusals.
#include <pthread.h>

#include "sim/core/replay.h"
#include "tests/vec/arrays.h"

static uint64_t seed_at(const test_vec *tested, size_t index) {
    return pf_vec_episode(tested->vec, index)->seed;
}

TEST(seeds_come_from_a_list_a_batch_or_the_last_episode) {
    pf_setup setup = test_setup("pong", "", "me", NULL);
    test_vec tested = test_vec_create((pf_vec_desc){&setup, 3}, false);
    const uint8_t middle[] = {0, 1, 0};
    pf_vec_reset(tested.vec, &tested.all, &(pf_vec_start){.mask = middle}, &tested.out);
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(seed_at(&tested, i), pf_seed_derive(0, i));

    const uint64_t listed[] = {0, UINT64_MAX, 7}, batch = 9;
    pf_vec_reset(tested.vec, &tested.all, &(pf_vec_start){.seeds = listed}, &tested.out);
    pf_vec_reset(tested.vec, &tested.all, &(pf_vec_start){.seed = &batch, .mask = middle},
                 &tested.out);
    assert_int_equal(seed_at(&tested, 0), 0);
    assert_int_equal(seed_at(&tested, 1), pf_seed_derive(9, 1));
    assert_int_equal(seed_at(&tested, 2), 7);

    pf_vec_reset(tested.vec, &tested.all, &(pf_vec_start){0}, &tested.out);
    assert_int_equal(seed_at(&tested, 0), pf_episode_next_seed(0));
    assert_int_equal(seed_at(&tested, 2), pf_episode_next_seed(7));
    test_vec_free(&tested);
}

TEST(an_episode_that_ends_in_its_reset_is_reported_by_the_first_step) {
    pf_setup setup = test_setup("double-dare", "", "random", "me");
    setup.max_steps = 1;
    test_vec tested = test_vec_create((pf_vec_desc){&setup, 64}, false);
    test_vec_reset(&tested, 1);
    size_t index = 0;
    while (index < 64 && !pf_episode_over(pf_vec_episode(tested.vec, index)))
        index++;
    assert_in_range(index, 0, 63);
    assert_false(tested.out.acting[index] || tested.out.terminated[index] ||
                 tested.out.truncated[index]);
    test_vec_step(&tested);
    assert_true(tested.out.terminated[index] || tested.out.truncated[index]);
    assert_int_equal(seed_at(&tested, index), pf_seed_derive(1, index));
    test_vec_free(&tested);
    pf_setup_release(&setup);
}

typedef struct {
    const pf_setup *setup;
    int finished, abandoned;
} library;

static void verify_and_count(void *context, size_t index, const pf_episode *episode,
                             const pf_tape *tape) {
    (void)index;
    library *kept = context;
    pf_replay replay;
    assert_ok(pf_replay_record(&replay, kept->setup, episode, tape, &test_error));
    assert_ok(pf_replay_verify(&replay, NULL, &test_error));
    pf_replay_free(&replay);
    *(pf_episode_over(episode) ? &kept->finished : &kept->abandoned) += 1;
}

TEST(each_recording_is_kept_once_and_is_valid) {
    pf_setup setup = test_setup("pong", "points=1", "me", NULL);
    for (pf_autoreset mode = 0; mode < PF_AUTORESET_DISABLED; mode++) {
        library kept = {&setup};
        test_vec tested = test_vec_create((pf_vec_desc){&setup, 8, mode, .record = true}, false);
        tested.all.keep = verify_and_count;
        tested.all.context = &kept;
        test_vec_reset(&tested, 3);
        test_vec_reset(&tested, 4); // nobody has played, so nothing is kept
        test_vec_step(&tested);
        test_vec_reset(&tested, 5);
        assert_int_equal(kept.abandoned, 8);

        int endings = 0;
        for (int step = 0; step < 500; step++) {
            test_vec_step(&tested);
            for (size_t i = 0; i < 8; i++)
                endings += tested.out.terminated[i];
        }
        assert_true(endings > 20);
        assert_int_equal(kept.finished, endings);

        test_vec_reset(&tested, 6);
        test_vec_step(&tested);
        assert_true(pf_vec_tape_bytes(tested.vec) >= 8 * 4);
        kept.abandoned = 0;
        pf_vec_abandon(tested.vec, &tested.all);
        pf_vec_abandon(tested.vec, &tested.all);
        assert_int_equal(kept.abandoned, 8);
        assert_fails(pf_vec_check(tested.vec, tested.actions, &test_error), PF_REFUSED, "reset it");
        test_vec_free(&tested);
    }
}

TEST(clones_share_a_view_but_not_a_future_or_past_rewards) {
    enum { COUNT = 32 };
    pf_setup origin = test_setup("pong", "", "idle", "vic:level=9");
    pf_episode *from = pf_episode_alloc(&origin);
    pf_episode_start(&origin, from, 5);
    while (from->returns[0] > -3)
        pf_episode_tick(&origin, from, NULL, NULL);

    pf_setup setup = test_setup("pong", "", "me", NULL);
    library kept = {&setup};
    test_vec tested = test_vec_create((pf_vec_desc){&setup, COUNT, .record = true}, false);
    tested.all.keep = verify_and_count;
    tested.all.context = &kept;
    const uint64_t seed = 8;
    pf_vec_reset(tested.vec, &tested.all,
                 &(pf_vec_start){.seed = &seed, .from_setup = &origin, .from = from}, &tested.out);
    for (size_t i = 0; i < COUNT; i++)
        assert_memory_equal(pf_vec_episode(tested.vec, i)->data, from->data, setup.game->view_size);

    pf_episode *twin = pf_episode_alloc(&setup);
    pf_episode_copy(&setup, twin, &origin, from);
    pf_episode_redraw(&setup, twin, pf_seed_derive(seed, 1));
    double paid = 0;
    while (!pf_episode_over(twin)) {
        test_vec_step(&tested);
        pf_episode_step(&setup, twin, (uint16_t[PF_MAX_SEATS]){0}, NULL);
        paid += tested.out.reward[1];
    }
    assert_memory_equal(pf_vec_episode(tested.vec, 1), twin, setup.episode_size);
    assert_memory_not_equal(pf_vec_episode(tested.vec, 2)->data, twin->data, setup.game->view_size);
    assert_near(paid, (double)(twin->returns[0] + 3), 0);
    assert_int_equal(kept.finished, 0);
    test_vec_step(&tested);
    assert_int_equal(pf_vec_episode(tested.vec, 1)->ticks, 0);
    free(twin);
    free(from);
    test_vec_free(&tested);
}

enum { SHARED_COUNT = 301, SHARED_STEPS = 600, THREADS = 3 };

typedef struct {
    test_vec *tested;
    pf_vec_range range;
} share;

static void *step_share(void *argument) {
    share *mine = argument;
    for (int step = 0; step < SHARED_STEPS; step++)
        pf_vec_step(mine->tested->vec, &mine->range, mine->tested->actions, &mine->tested->out);
    return NULL;
}

TEST(threads_give_what_one_thread_gives) {
    pf_setup setup = test_setup("pong", "points=2", "me", NULL);
    pf_vec_desc desc = {&setup, SHARED_COUNT, PF_AUTORESET_SAME_STEP};
    test_vec alone = test_vec_create(desc, false), shared = test_vec_create(desc, false);
    test_vec_reset(&alone, 2);
    test_vec_reset(&shared, 2);
    step_share(&(share){&alone, alone.all});
    share shares[THREADS] = {{&shared, {0, 1}}, {&shared, {1, 170}}, {&shared, {171, 130}}};
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, step_share, &shares[i]), 0);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    assert_memory_equal(alone.out.now.obs[PF_OBSERVE_HASH], shared.out.now.obs[PF_OBSERVE_HASH],
                        SHARED_COUNT * sizeof(uint64_t));
    assert_memory_equal(alone.out.reward, shared.out.reward, SHARED_COUNT * sizeof(float));
    test_vec_free(&alone);
    test_vec_free(&shared);
}

TEST(a_bad_step_is_refused_with_its_instance) {
    pf_setup setup = test_setup("pong", "", "me", "me");
    setup.max_steps = 1;
    test_vec tested = test_vec_create((pf_vec_desc){&setup, 40, PF_AUTORESET_DISABLED}, false);
    assert_fails(pf_vec_check(tested.vec, tested.actions, &test_error), PF_REFUSED,
                 "instance 0 has no episode");
    test_vec_reset(&tested, 1);
    tested.actions[79] = setup.game->action_count;
    assert_fails(pf_vec_check(tested.vec, tested.actions, &test_error), PF_INVALID, "instance 39");
    assert_string_equal(test_error.field, "actions");
    tested.actions[79]--;
    test_vec_step(&tested);
    uint8_t mask[40];
    memset(mask, 1, sizeof mask);
    mask[17] = 0;
    pf_vec_reset(tested.vec, &tested.all, &(pf_vec_start){.mask = mask}, &tested.out);
    assert_fails(pf_vec_check(tested.vec, tested.actions, &test_error), PF_REFUSED,
                 "instance 17 has ended");
    test_vec_free(&tested);
}

TEST(a_bad_vector_is_refused) {
    pf_setup setup = test_setup("pong", "", "me", NULL),
             robots = test_setup("pong", "", NULL, NULL);
    pf_vec *vec = NULL;
    assert_fails(pf_vec_create(&(pf_vec_desc){&setup, 0}, &vec, &test_error), PF_INVALID,
                 "at least one");
    assert_fails(pf_vec_create(&(pf_vec_desc){&setup, PF_VEC_MAX_COUNT + 1}, &vec, &test_error),
                 PF_LIMIT, "65536");
    assert_fails(pf_vec_create(&(pf_vec_desc){&robots, 1}, &vec, &test_error), PF_INVALID,
                 "a seat that its caller plays");
    setup.max_steps = PF_MAX_RECORDED_TICKS + 1;
    assert_fails(pf_vec_create(&(pf_vec_desc){&setup, 1, .record = true}, &vec, &test_error),
                 PF_LIMIT, "500000 ticks");
    pf_autoreset mode = PF_AUTORESET_NEXT_STEP;
    assert_fails(pf_autoreset_find("samestep", &mode, &test_error), PF_INVALID, "'same_step'");
    assert_ok(pf_autoreset_find("disabled", &mode, &test_error));
    assert_int_equal(mode, PF_AUTORESET_DISABLED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeds_come_from_a_list_a_batch_or_the_last_episode),
        cmocka_unit_test(an_episode_that_ends_in_its_reset_is_reported_by_the_first_step),
        cmocka_unit_test(each_recording_is_kept_once_and_is_valid),
        cmocka_unit_test(clones_share_a_view_but_not_a_future_or_past_rewards),
        cmocka_unit_test(threads_give_what_one_thread_gives),
        cmocka_unit_test(a_bad_step_is_refused_with_its_instance),
        cmocka_unit_test(a_bad_vector_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
