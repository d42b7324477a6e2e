// Plays `slots` as a bare loop of pulls: one episode at a time, or eight in AVX2 lanes.
#include "ai/slots/kernels.h"
#include "ai/slots/lanes.h"
#include "ai/slots/policies.h"

// What all the episodes of a setup share.
typedef struct {
    pf_slots_rules rules;
    pf_spinner spinner;
    pf_pot_range range; // where the policy pulls; ignored with `pulls=N`
    uint32_t max_steps, max_pulls;
} plan;

static bool fits(const pf_setup *setup) {
    if (setup->game != &pf_game_slots)
        return false;
    pf_slots_rules rules = pf_slots_rules_make(&setup->options);
    pf_pot_range range;
    return pf_slots_pulling_range(&setup->policies[0], &rules, &range);
}

static plan make_plan(const pf_setup *setup) {
    plan made = {.rules = pf_slots_rules_make(&setup->options), .max_steps = setup->max_steps};
    made.spinner = pf_spinner_make(&made.rules.reels);
    pf_slots_pulling_range(&setup->policies[0], &made.rules, &made.range);
    made.max_pulls = made.rules.pulls ? pf_min(made.rules.pulls, made.max_steps) : made.max_steps;
    return made;
}

// Fills in the outcome of an episode that has had its last pull. If the game has not ended, the
// policy stops it, unless the step cap comes first.
static void finish(const plan *shared, pf_slots_view *view, pf_outcome *outcome) {
    view->status = pf_slots_judge(view);
    bool playing = view->status == PF_SLOTS_PLAYING;
    bool truncated = playing && view->pulls == shared->max_steps;
    *outcome = (pf_outcome){.ticks = view->pulls + (playing && !truncated),
                            .truncated = truncated,
                            .returns = {view->pot - view->rules.pot},
                            .scores = {view->pot}};
    pf_game_slots.measure(view, outcome->samples);
}

static void play_singly(const pf_setup *setup, const uint64_t *seeds, size_t count,
                        pf_outcome *outcomes) {
    const plan shared = make_plan(setup);
    int64_t low = shared.rules.pulls ? INT64_MIN : shared.range.low;
    int64_t high = shared.rules.pulls ? INT64_MAX : shared.range.high;
    for (size_t i = 0; i < count; i++) {
        pf_slots_view view = {.rules = shared.rules, .pot = shared.rules.pot};
        pf_rng rng = pf_rng_seed(seeds[i]);
        pf_slots_settle(&view, &shared.spinner, &rng);
        do
            pf_slots_pull(&view, &shared.spinner, &rng);
        while (view.pot >= low && view.pot <= high && view.pulls < shared.max_pulls);
        pf_slots_view last = view; // a copy, so that the loop's own can live in registers
        finish(&shared, &last, &outcomes[i]);
    }
}

const pf_kernel pf_kernel_reels = {"reels", fits, play_singly};

#if PF_HAVE_AVX2
// The most pulls whose gains are sure to fit in a lane.
enum { MAX_STRETCH = INT32_MAX / PF_MAX_PAY };

typedef struct {
    pf_lane_spinner spinner;
    pf_lanes net[PF_REELS]; // by reel 1's symbol; then what a second and a third like it add
    pf_lanes low, high;
} lane_plan;

typedef struct {
    pf_lane_rng rng;
    pf_lanes reels[PF_REELS];
    pf_lanes pot, hits, jackpots;
} lane_state;

PF_AVX2 static lane_plan make_lane_plan(const plan *shared) {
    lane_plan made = {.spinner = pf_lanes_spinner(&shared->spinner),
                      .low = pf_lanes_all(shared->range.low),
                      .high = pf_lanes_all(shared->range.high)};
    for (int lane = 0; lane < PF_LANES; lane++) {
        uint8_t symbol = lane % PF_SYMBOLS;
        uint8_t reels[PF_REELS] = {symbol, symbol ^ 1, symbol ^ 1};
        int32_t before = 0;
        for (int run = 0; run < PF_REELS; run++) {
            reels[run] = symbol;
            int32_t net = pf_slots_net(&shared->rules, pf_slots_line_of(reels));
            made.net[run][lane] = net - before;
            before = net;
        }
    }
    return made;
}

// pf_slots_pull in every lane. The flags are constants, so each machine gets a loop of its own.
PF_LANE_CODE void pull(const lane_plan *lanes, lane_state *state, bool matching, bool memory) {
    pf_lanes *reels = state->reels;
    const pf_lane_spinner *spinner = &lanes->spinner;
    if (!memory)
        pf_lanes_scatter(reels, &state->rng);
    pf_lanes steps = spinner->spin_min - pf_lanes_choose(spinner->spin, &state->rng);
    if (!matching)
        steps += pf_lanes_go_on(spinner, reels[0] + steps, &state->rng);
    // Measured from reel 1, the others stand where they stood, whatever the common spin was.
    pf_lanes shift = matching ? -reels[0] : steps;
    pf_lanes second = pf_lanes_go_on(spinner, reels[1] + shift, &state->rng);
    pf_lanes third = pf_lanes_go_on(spinner, reels[2] + shift + second, &state->rng);
    reels[0] = (reels[0] + steps) & 3;
    reels[1] = (reels[1] + steps + second) & 3;
    reels[2] = (reels[2] + steps + second + third) & 3;

    pf_lanes two = reels[1] == reels[0];
    pf_lanes three = two & (reels[2] == reels[0]);
    pf_lanes net = pf_lanes_look_up(lanes->net[0], reels[0]) +
                   (two & pf_lanes_look_up(lanes->net[1], reels[0])) +
                   (three & pf_lanes_look_up(lanes->net[2], reels[0]));
    state->pot += net;
    state->hits -= net > 0;
    state->jackpots -= three & (reels[0] == PF_SLASH);
}

// The lanes whose pots have left the range.
PF_LANE_CODE unsigned out_of_range(const lane_plan *lanes, const lane_state *state) {
    return pf_lanes_where((lanes->low > state->pot) | (state->pot > lanes->high));
}

PF_LANE_CODE uint32_t run_machine(const lane_plan *lanes, lane_state *stored, uint32_t most,
                                  unsigned watched, bool matching, bool memory) {
    lane_state state = *stored;
    uint32_t pulls = 0;
    do
        pull(lanes, &state, matching, memory);
    while (++pulls < most && !(out_of_range(lanes, &state) & watched));
    *stored = state;
    return pulls;
}

// Pulls `most` times, or until a watched lane leaves the range, and returns how many that was.
PF_AVX2 static uint32_t run(const plan *shared, const lane_plan *lanes, lane_state *state,
                            uint32_t most, unsigned watched) {
    if (shared->spinner.memory)
        return shared->spinner.matching ? run_machine(lanes, state, most, watched, true, true)
                                        : run_machine(lanes, state, most, watched, false, true);
    return shared->spinner.matching ? run_machine(lanes, state, most, watched, true, false)
                                    : run_machine(lanes, state, most, watched, false, false);
}

PF_AVX2 static void finish_lane(const plan *shared, const lane_state *state, int lane, int64_t pot,
                                uint32_t pulls, pf_outcome *outcome) {
    pf_slots_view view = {.rules = shared->rules,
                          .pot = pot,
                          .pulls = pulls,
                          .hits = (uint32_t)state->hits[lane],
                          .jackpots = (uint32_t)state->jackpots[lane]};
    finish(shared, &view, outcome);
}

// Plays up to eight episodes of `pulls=N`, which keep step from start to end.
PF_AVX2 static void play_fixed(const plan *shared, const lane_plan *lanes, const uint64_t *seeds,
                               int count, pf_outcome *outcomes) {
    lane_state state = {0};
    int64_t gains[PF_LANES] = {0};
    for (int lane = 0; lane < count; lane++)
        pf_lanes_stand(state.reels, lane, pf_lanes_seed(&state.rng, lane, seeds[lane]));
    run(shared, lanes, &state, PF_SLOTS_SETTLING_PULLS, 0);
    state.hits = state.jackpots = pf_lanes_all(0);
    for (uint32_t left = shared->max_pulls; left;) {
        state.pot = pf_lanes_all(0);
        left -= run(shared, lanes, &state, pf_min(left, MAX_STRETCH), 0);
        for (int lane = 0; lane < count; lane++)
            gains[lane] += state.pot[lane];
    }
    for (int lane = 0; lane < count; lane++)
        finish_lane(shared, &state, lane, shared->rules.pot + gains[lane], shared->max_pulls,
                    &outcomes[lane]);
}

// Plays episodes that end when their pots leave the range.
PF_AVX2 static void play_to_the_end(const plan *shared, const lane_plan *lanes,
                                    const uint64_t *seeds, size_t count, pf_outcome *outcomes) {
    lane_state state = {0};
    pf_lane_queue queue = {.count = count};
    pf_lane_bits pulls = {0};
    for (unsigned ended = (1U << PF_LANES) - 1;;) {
        while (ended) {
            int lane = pf_lanes_pop(&ended);
            if (queue.busy >> lane & 1)
                finish_lane(shared, &state, lane, state.pot[lane], pulls[lane],
                            &outcomes[queue.episode[lane]]);
            if (!pf_lanes_refill(&queue, lane))
                continue;
            uint64_t seed = seeds[queue.episode[lane]];
            pf_lanes_stand(state.reels, lane, pf_lanes_seed(&state.rng, lane, seed));
            state.pot[lane] = shared->rules.pot;
            state.hits[lane] = state.jackpots[lane] = 0;
            pulls[lane] = 0;
        }
        if (!queue.busy)
            return;
        uint32_t longest = 0;
        for (int lane = 0; lane < PF_LANES; lane++)
            longest = pf_max(longest, pulls[lane] * (queue.busy >> lane & 1));
        pulls += run(shared, lanes, &state, shared->max_pulls - longest, queue.busy);
        ended = out_of_range(lanes, &state) | pf_lanes_where(pulls == shared->max_pulls);
        ended &= queue.busy;
    }
}

PF_AVX2 static void play_in_lanes(const pf_setup *setup, const uint64_t *seeds, size_t count,
                                  pf_outcome *outcomes) {
    plan shared = make_plan(setup);
    lane_plan lanes = make_lane_plan(&shared);
    if (!shared.rules.pulls)
        play_to_the_end(&shared, &lanes, seeds, count, outcomes);
    else
        for (size_t at = 0; at < count; at += PF_LANES)
            play_fixed(&shared, &lanes, seeds + at, (int)pf_min(PF_LANES, (int64_t)(count - at)),
                       outcomes + at);
}
#else
#define play_in_lanes play_singly
#endif

static bool fits_lanes(const pf_setup *setup) {
    return fits(setup) && pf_simd_avx2();
}

const pf_kernel pf_kernel_reels_avx2 = {"reels-avx2", fits_lanes, play_in_lanes};
