// Limits, progress, cancelling, threads and the cache of tables.
#include <pthread.h>
#include <stdatomic.h>

#include "ai/slots/solve/covered.h"
#include "ai/slots/solve/jeopardy.h"
#include "ai/slots/solve/race.h"
#include "sim/core/halt.h"
#include "tests/solve/solving.h"
#include "tests/support/levels.h"

typedef struct {
    int calls, stop_at;
    double done;
    pthread_t thread;
} watcher;

static bool watch(void *context, double done) {
    watcher *seen = context;
    assert_true(pthread_equal(seen->thread, pthread_self()));
    assert_true(done >= seen->done && done <= 1);
    seen->done = done;
    return ++seen->calls != seen->stop_at;
}

TEST(large_machines_are_refused_before_any_work) {
    static const char *const cases[][3] = {
        {"slots", "bank=1e8", "the limit is 1e+11"},
        {"slots", "stake=997,pay_bar=9999,bank=20000", "256 MiB"},
        {"double-dare", "target=1e6", "the limit is 1e+09"},
        {"double-dare", "target=1,weight_other=100,pay_pair=1,pay_triple=1e4",
         "the limit is 1e+09"},
        {"double-dare", "target=5000,weight_bar=100,weight_other=1,pay_pair=1,pay_triple=1",
         "the limit is 1e+09"},
        {"take-it", "target=1e6", "the limit is 4e+07"},
        {"take-it", "pay_triple=1e4", "the limit is 4e+07"},
    };
    for (size_t i = 0; i < PF_COUNT(cases); i++) {
        pf_setup setup = test_unprepared(cases[i][0], cases[i][1], NULL, NULL);
        watcher seen = {.thread = pthread_self()};
        pf_solution solution;
        assert_fails(pf_solve_request_check(&(pf_solve_request){&setup}, &test_error), PF_LIMIT,
                     cases[i][2]);
        assert_fails(
            pf_solve_setup(&setup, &(pf_runner){1, watch, &seen}, &solution, NULL, &test_error),
            PF_LIMIT, "too large to solve");
        assert_int_equal(seen.calls, 0);
        if (i >= 2) {
            setup = test_unprepared(cases[i][0], cases[i][1], "optimal", NULL);
            assert_fails(pf_setup_prepare(&setup, &test_error), PF_LIMIT, cases[i][2]);
        }
    }
}

TEST(what_has_no_solution_is_refused_with_the_reason) {
    pf_solution solution;
    pf_setup setup = test_unprepared("pong", "", NULL, NULL);
    assert_fails(pf_solve_request_check(&(pf_solve_request){&setup}, &test_error), PF_INVALID,
                 "pong has no exact solver");
    setup = test_unprepared("take-it", "reveal=false", NULL, NULL);
    assert_fails(pf_solve_request_check(&(pf_solve_request){&setup}, &test_error), PF_INVALID,
                 "optimal needs reveal=true");
    setup = test_unprepared("take-it", "pay_pair=2", NULL, NULL);
    assert_fails(pf_solve_request_check(&(pf_solve_request){&setup}, &test_error), PF_REFUSED,
                 "the pots hardly climb");
    // Reel 3 gains two places a spin, so outer reels that start an odd number apart never match.
    setup = test_unprepared("take-it", "pot=2,target=4,stop_other=100,spin_min=1,spin_max=1",
                            "take", "take");
    assert_ok(pf_solve_request_check(&(pf_solve_request){&setup}, &test_error));
    assert_fails(pf_solve_setup(&setup, NULL, &solution, NULL, &test_error), PF_REFUSED,
                 "may never end");
    setup = test_unprepared("slots",
                            "pot=10,bank=30,stop_match=100,stop_other=100,spin_min=2,spin_max=2,"
                            "pay_bar=1,pay_two_bars=1,pay_three_bars=1",
                            NULL, NULL);
    assert_fails(pf_solve_setup(&setup, NULL, &solution, NULL, &test_error), PF_REFUSED,
                 "cycle for ever");
}

TEST(progress_rises_and_can_cancel) {
    static const char *const machines[][4] = {
        {"slots", "pot=9,bank=30"},
        {"double-dare", "target=21", "optimal:against=4", "optimal"},
        {"take-it", "pot=3,target=7", "optimal", "best"},
    };
    for (size_t i = 0; i < PF_COUNT(machines); i++) {
        const char *const *words = machines[i];
        pf_setup setup = test_unprepared(words[0], words[1], words[2], words[3]);
        pf_solution solution;
        watcher seen = {.stop_at = 3, .thread = pthread_self()};
        pf_runner runner = {2, watch, &seen};
        assert_fails(pf_solve_setup(&setup, &runner, &solution, NULL, &test_error), PF_STOPPED,
                     "cancelled");
        assert_int_equal(seen.calls, 3);
        seen = (watcher){.thread = pthread_self()};
        assert_ok(pf_solve_setup(&setup, &runner, &solution, NULL, &test_error));
        assert_true(seen.done > 0.7);
    }
}

// Builds a table afresh, past the cache.
static pf_policy_table *build(pf_policy_table_builder *builder, const pf_setup *setup,
                              int threads) {
    pf_policy_table_key key = {setup->game, setup->options, setup->policies[0].parameters};
    pf_policy_table *table;
    assert_ok(builder(&key, &(pf_runner){threads}, &table, &test_error));
    return table;
}

static void assert_same_table(const pf_policy_table *one, pf_policy_table *other,
                              size_t choices_at) {
    assert_true(one->win_rate == other->win_rate && one->size == other->size);
    assert_memory_equal((const char *)one + choices_at, (char *)other + choices_at,
                        one->size - choices_at);
    free(other);
}

TEST(threads_and_vector_code_change_no_bit) {
    pf_setup setup =
        test_unprepared("double-dare", "target=40,pay_pair=1,weight_other=9", "optimal", NULL);
    pf_policy_table *one = build(pf_double_dare_table, &setup, 1);
    assert_same_table(one, build(pf_double_dare_table, &setup, 3),
                      offsetof(pf_jeopardy_table, takes));
    free(one);
    setup = test_unprepared("take-it", "pot=4,target=10", "optimal", NULL);
    one = build(pf_take_it_table, &setup, 1);
    assert_same_table(one, build(pf_take_it_table, &setup, 7), offsetof(pf_covered_table, choices));
    pf_solution chosen = test_solve("slots", "pot=9,bank=70,stake=3", NULL, NULL);
    FOR_EACH_LEVEL (level) {
        assert_same_table(one, build(pf_take_it_table, &setup, 2),
                          offsetof(pf_covered_table, choices));
        pf_solution other = test_solve("slots", "pot=9,bank=70,stake=3", NULL, NULL);
        assert_true(test_value(&other, "pulls") == test_value(&chosen, "pulls"));
    }
    free(one);
}

static atomic_int builds;

static pf_status build_and_count(const pf_policy_table_key *key, const pf_runner *runner,
                                 pf_policy_table **table, pf_error *error) {
    builds++;
    return pf_double_dare_table(key, runner, table, error);
}

static pf_policy_table_key dare_key(int32_t against) {
    pf_setup setup = test_unprepared("double-dare", against ? "target=4" : "", NULL, NULL);
    return (pf_policy_table_key){setup.game, setup.options, {{against}}, 1};
}

static void *open_table(void *key) {
    const void *table;
    pf_policy_table_open(key, build_and_count, NULL, &table, NULL);
    return (void *)table;
}

TEST(a_table_is_built_once_and_kept_while_it_is_held) {
    pf_policy_table_key key = dare_key(0);
    pthread_t threads[4];
    void *tables[PF_COUNT(threads)];
    for (size_t i = 0; i < PF_COUNT(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, open_table, &key), 0);
    for (size_t i = 0; i < PF_COUNT(threads); i++) {
        pthread_join(threads[i], &tables[i]);
        assert_true(tables[i] && tables[i] == tables[0]);
    }
    assert_int_equal(builds, 1);
    for (size_t i = 1; i < PF_COUNT(threads); i++)
        pf_policy_table_release(tables[i]);

    pf_policy_table_key oldest = dare_key(1), newest = oldest;
    for (int32_t against = 1; against <= 20; against++) {
        newest = dare_key(against);
        pf_policy_table_release(open_table(&newest));
    }
    assert_true(pf_policy_table_is_ready(&key) && pf_policy_table_is_ready(&newest));
    assert_false(pf_policy_table_is_ready(&oldest));
    pf_policy_table_release(tables[0]);
}

static pf_status build_and_halt(const pf_policy_table_key *key, const pf_runner *runner,
                                pf_policy_table **table, pf_error *error) {
    pf_status status = pf_double_dare_table(key, runner, table, error);
    pf_thread_halt->raised = true;
    return status;
}

TEST(a_table_that_is_halted_as_it_is_finished_is_thrown_away) {
    pf_policy_table_key key = dare_key(21);
    const void *table;
    pf_thread_halt = &(pf_halt){0};
    pf_status status = pf_policy_table_open(&key, build_and_halt, NULL, &table, &test_error);
    pf_thread_halt = NULL;
    assert_int_equal(status, PF_LIMIT);
    assert_null(table);
    assert_false(pf_policy_table_is_ready(&key));
    table = open_table(&key);
    assert_non_null(table);
    pf_policy_table_release(table);
}

TEST(tables_can_be_built_ahead_and_serve_both_seats) {
    pf_setup setup = test_unprepared("take-it", "pot=2,target=6", "optimal", "optimal");
    assert_true(pf_setup_is_slow(&setup));
    assert_false(pf_optimal_is_ready(&setup));
    assert_ok(pf_solve_tables(&setup, &(pf_runner){2}, &test_error));
    assert_true(pf_optimal_is_ready(&setup));
    assert_ok(pf_setup_prepare(&setup, &test_error));
    assert_ptr_equal(setup.policies[0].table, setup.policies[1].table);
    pf_setup_release(&setup);
}

static bool is_quick(const char *game, const char *options, uint32_t max_steps, const char *name) {
    pf_setup setup = test_setup(game, options, NULL, NULL);
    setup.max_steps = max_steps ? max_steps : setup.max_steps;
    pf_solution solution;
    return pf_solve_quickly(&setup, &solution) && pf_solution_find(&solution, name);
}

TEST(odds_gets_only_values_that_are_cheap_and_that_the_cap_leaves_true) {
    assert_true(is_quick("slots", "pot=9,bank=50", 0, "bust_rate"));
    assert_false(is_quick("slots", "pot=9,bank=50", 20, "bust_rate"));
    assert_false(is_quick("slots", "bank=1e9", 0, "bust_rate"));
    assert_true(is_quick("slots", "bank=1e9", 0, "rtp"));
    assert_true(is_quick("slots", "pulls=1e9", 0, "return"));
    assert_false(is_quick("slots", "pulls=100", 99, "return"));
    assert_true(is_quick("double-dare", "", 0, "win_rate"));
    assert_false(is_quick("double-dare", "", 200, "win_rate"));
    assert_false(is_quick("double-dare", "target=1e6", 0, "win_rate"));
    assert_true(is_quick("double-dare", "target=1e6", 0, "gain_per_turn"));
    assert_true(is_quick("take-it", "pot=2,target=6", 0, "win_rate"));
    assert_false(is_quick("take-it", "", 0, "win_rate"));
    assert_false(is_quick("transfer", "", 0, "win_rate"));
    pf_setup held = test_setup("double-dare", "", "me", NULL);
    assert_false(pf_solve_quickly(&held, &(pf_solution){0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_machines_are_refused_before_any_work),
        cmocka_unit_test(what_has_no_solution_is_refused_with_the_reason),
        cmocka_unit_test(progress_rises_and_can_cancel),
        cmocka_unit_test(threads_and_vector_code_change_no_bit),
        cmocka_unit_test(a_table_is_built_once_and_kept_while_it_is_held),
        cmocka_unit_test(a_table_that_is_halted_as_it_is_finished_is_thrown_away),
        cmocka_unit_test(tables_can_be_built_ahead_and_serve_both_seats),
        cmocka_unit_test(odds_gets_only_values_that_are_cheap_and_that_the_cap_leaves_true),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
