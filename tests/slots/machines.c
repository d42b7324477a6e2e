#include "tests/slots/machines.h"

// A value in low..high, which is often one of the two.
static int32_t edgy(pf_rng *rng, int32_t low, int32_t high) {
    if (pf_rng_one_in(rng, 8))
        return pf_rng_one_in(rng, 2) ? low : high;
    return pf_rng_between(rng, low, high);
}

static void add(pf_buffer *options, const char *name, int32_t value) {
    pf_buffer_printf(options, "%s%s=%d", options->size ? "," : "", name, value);
}

static void add_switch(pf_buffer *options, const char *name, pf_rng *rng) {
    pf_buffer_printf(options, ",%s=%s", name, pf_rng_one_in(rng, 3) ? "false" : "true");
}

static void add_reels(pf_buffer *options, pf_rng *rng) {
    int32_t spin_min = edgy(rng, 0, 9);
    add(options, "spin_min", spin_min);
    add(options, "spin_max", spin_min + edgy(rng, 0, 9));
    add(options, "stop_other", edgy(rng, 1, 100));
    add_switch(options, "memory", rng);
}

static void choose_slots(pf_buffer *options, pf_buffer *seats, pf_rng *rng) {
    static const char *const stops[] = {"stop_match", "stop_bar", "stop_slash", "stop_checker",
                                        "stop_circle"};
    static const char *const pays[] = {"pay_bar",           "pay_two_bars",
                                       "pay_three_bars",    "pay_three_slashes",
                                       "pay_three_circles", "pay_three_checkers"};
    add_reels(options, rng);
    add(options, "odds", pf_rng_between(rng, 1, 2));
    for (size_t i = 0; i < PF_COUNT(stops); i++)
        add(options, stops[i], edgy(rng, 1, 100));
    for (size_t i = 0; i < PF_COUNT(pays); i++)
        add(options, pays[i], edgy(rng, 0, i < 2 ? 5 : 30));
    int32_t pot = edgy(rng, 1, 20);
    add(options, "pot", pot);
    add(options, "bank", pot + edgy(rng, 0, 30));
    add(options, "stake", edgy(rng, 1, 4));
    add(options, "pulls", pf_rng_one_in(rng, 3) ? edgy(rng, 1, 60) : 0);
    int32_t up = edgy(rng, 1, 30);
    if (pf_rng_one_in(rng, 2))
        pf_buffer_printf(seats, "quit:up=%d,down=%d", up, edgy(rng, 1, 20));
    else
        pf_buffer_puts(seats, pf_rng_one_in(rng, 4) ? "idle" : "pull");
}

static void choose_double_dare(pf_buffer *options, pf_buffer *seats, pf_rng *rng) {
    add(options, "target", edgy(rng, 1, 30));
    add(options, "weight_bar", edgy(rng, 1, 3));
    add(options, "weight_other", edgy(rng, 2, 5));
    int32_t pay_pair = edgy(rng, 0, 4);
    add(options, "pay_pair", pay_pair);
    add(options, "pay_triple", edgy(rng, !pay_pair, 12));
    for (int seat = 0; seat < 2; seat++)
        if (pf_rng_one_in(rng, 5))
            pf_buffer_puts(&seats[seat], "idle");
        else
            pf_buffer_printf(&seats[seat], "hold:at=%d", edgy(rng, 0, 20));
}

static void choose_take_it(pf_buffer *options, pf_buffer *seats, pf_rng *rng) {
    static const char *const policies[] = {"best", "best",    "best:forget=true",
                                           "take", "uncover", "idle"};
    add_reels(options, rng);
    add_switch(options, "reveal", rng);
    int32_t pot = edgy(rng, 0, 8);
    add(options, "pot", pot);
    add(options, "target", pot + edgy(rng, 1, 10));
    add(options, "pay_pair", edgy(rng, 3, 7));
    add(options, "pay_triple", edgy(rng, 0, 12));
    for (int seat = 0; seat < 2; seat++)
        pf_buffer_puts(&seats[seat], policies[pf_rng_below(rng, PF_COUNT(policies))]);
}

pf_setup test_random_machine(const char *game, pf_rng *rng) {
    pf_buffer options = {0}, seats[2] = {{0}};
    if (strcmp(game, "slots") == 0)
        choose_slots(&options, seats, rng);
    else if (strcmp(game, "double-dare") == 0)
        choose_double_dare(&options, seats, rng);
    else
        choose_take_it(&options, seats, rng);
    pf_setup setup = test_setup(game, pf_buffer_text(&options), pf_buffer_text(&seats[0]),
                                seats[1].size ? pf_buffer_text(&seats[1]) : NULL);
    pf_buffer_free(&options);
    pf_buffer_free(&seats[0]);
    pf_buffer_free(&seats[1]);
    return setup;
}

const pf_tally *test_play_batch(const pf_setup *setup, uint64_t episodes) {
    static pf_tally tally;
    memset(&tally, 0, sizeof tally);
    pf_match match = {.setup = *setup, .kernel = pf_batch_kernel_choose(setup)};
    assert_ok(pf_odds_play(&tally, &match, 1979, (pf_batch){.count = episodes},
                           &(pf_runner){.threads = 1}, NULL, &test_error));
    return &tally;
}

void test_metric_agrees(const pf_setup *setup, const pf_tally *tally, const char *name,
                        double exact) {
    size_t index;
    assert_ok(pf_odds_find_metric(setup, name, &index, &test_error));
    pf_estimate estimate = pf_odds_estimate(tally, setup, index);
    // 2.3 times the 95% interval is 4.5 standard errors. A few events may be too rare to be seen.
    double allowed =
        2.3 * fmax(estimate.high - estimate.mean, estimate.mean - estimate.low) +
        10.0 / (double)tally->episodes /
            (double)pf_max(1, (int64_t)(tally->metrics[index].count / tally->episodes));
    if (fabs(estimate.mean - exact) <= allowed)
        return;
    pf_buffer words = {0};
    pf_options_print(setup->game->options, &setup->options, &words);
    for (int seat = 0; seat < setup->terms.seats; seat++) {
        pf_buffer_putc(&words, ' ');
        pf_policy_print(&setup->policies[seat], &words);
    }
    assert_that(false, "%s of %s %s is %.9f, but was estimated as %.9f in %.9f..%.9f", name,
                setup->game->name, pf_buffer_text(&words), exact, estimate.mean, estimate.low,
                estimate.high);
}
