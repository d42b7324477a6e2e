// Seeded options, hand-made boards and batches for the transfer suites.
#include "tests/transfer/support.h"

#include <stdio.h>

#include "ai/batch/kernel.h"
#include "sim/transfer/robots.h"
#include "sim/transfer/transfer.h"
#include "tests/support/levels.h"

// Mostly a number in the usual range, and at times one in the whole range.
static int mostly(pf_rng *rng, int low, int usual, int high) {
    return pf_rng_between(rng, low, pf_rng_one_in(rng, 8) ? high : usual);
}

void test_duel_options(pf_rng *rng, char options[TEST_SPEC_SIZE]) {
    int values[PF_DUEL_OPTION_COUNT] = {0};
    values[PF_DUEL_EDITION] = pf_rng_between(rng, 0, 1);
    values[PF_DUEL_WIRES] = pf_duel_wire_counts[pf_rng_below(rng, PF_COUNT(pf_duel_wire_counts))];
    values[PF_DUEL_PLAYER_BASE_SHOTS] = mostly(rng, 0, 5, 20);
    values[PF_DUEL_ROBOT_BASE_SHOTS] = mostly(rng, 0, 5, 20);
    values[PF_DUEL_SHOT_FRAMES] =
        pf_rng_one_in(rng, 4) ? pf_rng_between(rng, 1, 6) : mostly(rng, 1, 90, 254);
    values[PF_DUEL_STEP_FRAMES] = 2 * mostly(rng, 1, 3, 8);
    values[PF_DUEL_CHOICE_STEPS] = mostly(rng, 1, 4, 99);
    values[PF_DUEL_PLAY_STEPS] = mostly(rng, 1, 110, 400);
    values[PF_DUEL_RUN_OUT_FRAMES] =
        pf_rng_one_in(rng, 3) ? pf_rng_between(rng, 2, 6) : mostly(rng, 2, 100, 300);
    for (int slot = 0; slot < PF_SLOT_LOTS; slot++)
        values[PF_DUEL_WEIGHTS + slot] = mostly(rng, slot == PF_SLOT_WIRE, 4, 40);

    int size =
        snprintf(options, TEST_SPEC_SIZE, "edition=%s", pf_duel_editions[values[PF_DUEL_EDITION]]);
    for (int option = PF_DUEL_WIRES; option < PF_DUEL_HINTS; option++)
        size += snprintf(options + size, (size_t)(TEST_SPEC_SIZE - size), ",%s=%d",
                         pf_game_transfer.options.items[option].name, values[option]);
}

void test_duel_policy(pf_rng *rng, char spec[TEST_SPEC_SIZE]) {
    const char *side = pf_robot_sides[pf_rng_below(rng, 4)];
    int lot = pf_rng_between(rng, 0, 10), first = mostly(rng, 0, 8, 99),
        second = mostly(rng, 0, 20, 999);
    if (lot < 3)
        snprintf(spec, TEST_SPEC_SIZE, "c64:side=%s", side);
    else if (lot < 6)
        snprintf(spec, TEST_SPEC_SIZE, "p90:side=%s,rest=%d", side, first);
    else if (lot < 8)
        snprintf(spec, TEST_SPEC_SIZE, "late:side=%s,pace=%d,margin=%d", side, first, second);
    else
        snprintf(spec, TEST_SPEC_SIZE, "%s", lot < 10 ? "random" : "idle");
}

static bool same_outcome(const pf_outcome *a, const pf_outcome *b) {
    return a->ticks == b->ticks && a->truncated == b->truncated &&
           memcmp(a->returns, b->returns, sizeof a->returns) == 0 &&
           memcmp(a->scores, b->scores, sizeof a->scores) == 0 &&
           memcmp(a->samples, b->samples, sizeof a->samples) == 0;
}

static const char *describe(const pf_setup *setup, pf_buffer *out) {
    pf_options_print(setup->game->options, &setup->options, out);
    for (int seat = 0; seat < setup->terms.seats; seat++) {
        pf_buffer_putc(out, ' ');
        pf_policy_print(&setup->policies[seat], out);
    }
    return pf_buffer_text(out);
}

void test_kernel_agrees(const pf_setup *setup, const uint64_t *seeds, size_t count) {
    pf_outcome *plain = calloc(2 * count, sizeof *plain), *fast = plain + count;
    assert_that(plain, "out of memory");
    pf_batch_kernel_plain.play(setup, seeds, count, plain);
    pf_buffer text = {0};
    FOR_EACH_LEVEL (level) {
        const pf_batch_kernel *kernel = pf_batch_kernel_choose(setup);
        assert_ptr_not_equal(kernel, &pf_batch_kernel_plain);
        memset(fast, 1, count * sizeof *fast);
        kernel->play(setup, seeds, count, fast);
        for (size_t i = 0; i < count; i++)
            assert_that(same_outcome(&plain[i], &fast[i]), "seed %llu differs at %s: %s",
                        (unsigned long long)seeds[i], pf_simd_level_name(level),
                        describe(setup, &text));
    }
    free(plain);
}

void test_kernel_agrees_on_batch(const pf_setup *setup, uint64_t seed, size_t count) {
    uint64_t *seeds = calloc(count, sizeof *seeds);
    assert_that(seeds, "out of memory");
    for (size_t i = 0; i < count; i++)
        seeds[i] = pf_seed_derive(seed, i);
    test_kernel_agrees(setup, seeds, count);
    free(seeds);
}

test_means test_duel_batch(const char *game, const char *options, const char *seat0,
                           const char *seat1, size_t count) {
    enum { BLOCK = 256 };
    pf_setup setup = test_setup(game, options, seat0, seat1);
    const pf_batch_kernel *kernel = pf_batch_kernel_choose(&setup);
    test_means sums = {0};
    for (size_t done = 0; done < count; done += BLOCK) {
        uint64_t seeds[BLOCK];
        pf_outcome outcomes[BLOCK];
        size_t size = count - done < BLOCK ? count - done : BLOCK;
        for (size_t i = 0; i < size; i++)
            seeds[i] = pf_seed_derive(1, done + i);
        kernel->play(&setup, seeds, size, outcomes);
        for (size_t i = 0; i < size; i++) {
            sums.win_rate += outcomes[i].returns[0] > 0;
            sums.mean_return += (double)outcomes[i].returns[0];
            sums.metric += (double)outcomes[i].samples[0].value;
        }
    }
    pf_setup_release(&setup);
    double episodes = (double)count;
    return (test_means){sums.win_rate / episodes, sums.mean_return / episodes,
                        sums.metric / episodes};
}

pf_duel test_duel_board(const char *left_outer, const char *left_inner, const char *right_outer,
                        const char *right_inner) {
    static const char marks[] = "xGCSJ- <>()";
    const char *stages[2][PF_STAGES] = {{left_outer, left_inner}, {right_outer, right_inner}};
    pf_transfer game = {0};
    pf_options options = pf_options_default(pf_game_transfer.options);
    pf_game_transfer.reset(&game, &options, 0);
    pf_duel *duel = &game.duel;
    for (int side = 0; side < 2; side++) {
        for (int stage = 0; stage < PF_STAGES; stage++) {
            const char *mark = stages[side][stage];
            for (int row = 0; row < duel->rules.wires; row++)
                duel->sides[side].slots[stage][row] =
                    *mark ? strchr(marks, *mark++) - marks : PF_SLOT_WIRE;
        }
        pf_side_trace(&duel->sides[side], duel->rules.wires);
    }
    duel->first = PF_SIDE_LEFT;
    pf_duel_step(duel, (const uint16_t[]){PF_DUEL_LEFT, PF_DUEL_NOOP}, &game.rng);
    return game.duel;
}

bool test_duel_step(pf_duel *duel, uint16_t player, uint16_t robot) {
    pf_rng rng = pf_rng_seed(duel->boards);
    return pf_duel_step(duel, (const uint16_t[]){player, robot}, &rng);
}

void test_duel_fire(pf_duel *duel, int player_wire, int robot_wire) {
    duel->cursors[PF_PLAYER] = (int16_t)player_wire;
    duel->cursors[PF_ROBOT] = (int16_t)robot_wire;
    test_duel_step(duel, PF_DUEL_FIRE, PF_DUEL_FIRE);
}

void test_duel_wait(pf_duel *duel, int steps) {
    while (steps--)
        test_duel_step(duel, PF_DUEL_NOOP, PF_DUEL_NOOP);
}

void test_along_a_duel(uint64_t seed, void (*check)(const pf_duel *duel, pf_rng *rng)) {
    enum { TICKS = 120 };
    pf_rng rng = pf_rng_seed(seed);
    char options[TEST_SPEC_SIZE] = "";
    if (seed % 4)
        test_duel_options(&rng, options);
    pf_setup setup = test_setup("transfer", options, "random", "c64");
    pf_episode *episode = pf_episode_alloc(&setup);
    assert_that(episode, "out of memory");
    const pf_duel *duel = (const pf_duel *)episode->data;
    for (pf_episode_start(&setup, episode, seed);
         !pf_episode_over(episode) && episode->ticks < TICKS;) {
        if (duel->phase == PF_PHASE_PLAY)
            check(duel, &rng);
        pf_episode_tick(&setup, episode, (const uint16_t[PF_MAX_SEATS]){0}, NULL);
    }
    free(episode);
    pf_setup_release(&setup);
}
