// A batch's result does not depend on threads, kernels, or where it was split or stopped.
#include "ai/batch/odds.h"
#include "sim/core/registry.h"
#include "tests/support/test.h"

static pf_match match_of(const char *game, uint32_t max_steps) {
    pf_setup setup = test_setup(game, "", NULL, NULL);
    pf_match_player players[PF_MAX_SEATS] = {{setup.policies[0]}, {setup.policies[1]}};
    pf_match match;
    setup.max_steps = max_steps;
    assert_ok(pf_match_prepare(&match, &setup, players, NULL, NULL, &test_error));
    pf_setup_release(&setup);
    return match;
}

static pf_tally *play(pf_tally *tally, const pf_match *match, uint64_t first, uint64_t count,
                      int threads) {
    tally = tally ? tally : calloc(1, sizeof *tally);
    assert_ok(pf_odds_play(tally, match, 7, (pf_batch){first, count}, &(pf_runner){threads}, NULL,
                           &test_error));
    return tally;
}

// Compares, and releases the second.
static void assert_same_tally(const pf_tally *wanted, pf_tally *tally) {
    assert_int_equal(tally->digest, wanted->digest);
    assert_memory_equal(tally, wanted, sizeof *wanted);
    free(tally);
}

TEST(every_game_has_one_tally_for_any_threads_kernel_or_split) {
    for (size_t i = 0; i < pf_registry_count(); i++) {
        pf_match match = match_of(pf_registry_at(i)->name, 300);
        uint64_t count = test_rounds(match.kernel == &pf_batch_kernel_plain ? 200 : 3000);
        pf_tally *one = play(NULL, &match, 0, count, 1);
        assert_int_equal(one->episodes, count);
        assert_same_tally(one, play(NULL, &match, 0, count, 2));
        assert_same_tally(one, play(NULL, &match, 0, count, 7));
        assert_same_tally(one, play(play(NULL, &match, 13, count - 13, 2), &match, 0, 13, 3));
        match.kernel = &pf_batch_kernel_plain;
        assert_same_tally(one, play(NULL, &match, 0, count, 2));

        pf_tally *shifted = play(NULL, &match, 1, count, 2);
        assert_int_not_equal(shifted->digest, one->digest);
        free(shifted);
        free(one);
        pf_setup_release(&match.setup);
    }
}

static bool stop_at_the_third_report(void *context, double done) {
    assert_true(done > 0 && done < 1);
    return ++*(int *)context < 3;
}

TEST(a_stopped_batch_has_played_a_complete_prefix) {
    pf_match match = match_of("transfer", 20000);
    pf_tally *stopped = calloc(1, sizeof *stopped);
    int reports = 0;
    pf_batch endless = {.count = UINT64_C(1) << 50, .done_after = 1};
    assert_int_equal(pf_odds_play(stopped, &match, 7, endless,
                                  &(pf_runner){3, stop_at_the_third_report, &reports}, NULL, NULL),
                     PF_STOPPED);
    assert_true(stopped->episodes > 0);
    assert_same_tally(stopped, play(NULL, &match, 0, stopped->episodes, 1));
    free(stopped);
}

TEST(a_recorded_episode_is_the_one_that_the_batch_played) {
    pf_match match = match_of("transfer", 20000);
    pf_outcome outcomes[40];
    assert_ok(pf_match_play(&match, 7, 100, PF_COUNT(outcomes), outcomes, &test_error));
    for (size_t i = 0; i < PF_COUNT(outcomes); i++) {
        pf_replay replay;
        assert_ok(pf_match_record(&match, 7, 100 + i, &replay, &test_error));
        assert_ok(pf_replay_verify(&replay, NULL, &test_error));
        assert_int_equal(replay.ticks, outcomes[i].ticks);
        assert_int_equal(replay.scores[0], outcomes[i].scores[0]);
        pf_replay_free(&replay);
    }
}

TEST(shards_cover_a_run_once) {
    static const uint64_t totals[] = {7, 1000, UINT64_C(1000000000000000)};
    for (size_t i = 0; i < PF_COUNT(totals); i++) {
        uint64_t next = 0;
        for (pf_shard shard = {1, 7}; shard.index <= shard.count; shard.index++) {
            assert_int_equal(pf_shard_first(shard, totals[i]), next);
            assert_in_range(pf_shard_size(shard, totals[i]), totals[i] / 7, totals[i] / 7 + 1);
            next += pf_shard_size(shard, totals[i]);
        }
        assert_int_equal(next, totals[i]);
    }
    pf_shard shard;
    assert_fails(pf_shard_parse("0/3", &shard, &test_error), PF_INVALID, "from 1 to N");
    assert_fails(pf_shard_parse("4/3", &shard, &test_error), PF_INVALID, "'4/3'");
}

TEST(every_score_lies_in_its_bin) {
    pf_rng rng = pf_rng_seed(1);
    for (int i = 0; i < 10000; i++) {
        int64_t score = ((int64_t)pf_rng_next(&rng) - INT32_MAX) / (1 << pf_rng_below(&rng, 31));
        int64_t low = 0;
        int64_t high = 0;
        pf_histogram_range(pf_histogram_bin(score), &low, &high);
        assert_true(low <= score && score <= high && high - low <= llabs(score) / 64);
    }
    assert_int_equal(pf_histogram_bin(INT64_MIN), 0);
    assert_int_equal(pf_histogram_bin(INT64_MAX), PF_HISTOGRAM_BINS - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_game_has_one_tally_for_any_threads_kernel_or_split),
        cmocka_unit_test(a_stopped_batch_has_played_a_complete_prefix),
        cmocka_unit_test(a_recorded_episode_is_the_one_that_the_batch_played),
        cmocka_unit_test(shards_cover_a_run_once),
        cmocka_unit_test(every_score_lies_in_its_bin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
