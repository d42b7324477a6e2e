// Plays `slots` as a bare loop of pulls, an episode in each SIMD lane.
#include "ai/slots/lanes.h"
#include "ai/slots/policies.h"

enum { HEEDLESS_PULLS = 4096 }; // between looks at the halt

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

// The most pulls whose gains are sure to fit in a lane.
enum { MAX_STRETCH = INT32_MAX / PF_MAX_PAY };

typedef struct {
    pf_reel_lanes_spinner spinner;
    pf_i32v net[PF_REELS]; // by reel 1's symbol; then what a second and a third like it add
    pf_i32v low, high;
} lane_plan;

typedef struct {
    pf_simd_rng rng;
    pf_i32v reels[PF_REELS];
    pf_i32v pot, hits, jackpots;
} lane_state;

static lane_plan make_lane_plan(const plan *shared) {
    lane_plan made = {.spinner = pf_reel_lanes_lay_out(&shared->spinner),
                      .low = pf_simd_all(pf_i32v, shared->range.low),
                      .high = pf_simd_all(pf_i32v, shared->range.high)};
    for (int lane = 0; lane < PF_REEL_LANES; lane++) {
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
PF_SIMD_INLINE void pull(const lane_plan *lanes, lane_state *state, bool matching, bool memory) {
    pf_i32v *reels = state->reels;
    const pf_reel_lanes_spinner *spinner = &lanes->spinner;
    if (!memory)
        pf_reel_lanes_scatter(reels, &state->rng);
    pf_i32v first = pf_reel_lanes_choose(spinner->spin_min, spinner->spin, &state->rng);
    if (!matching)
        first = pf_reel_lanes_go_on(first, spinner, reels[0] + first, &state->rng);
    // Measured from reel 1, the others stand where they stood, whatever the common spin was.
    pf_i32v second = matching ? -reels[0] : first;
    second = pf_reel_lanes_go_on(second, spinner, reels[1] + second, &state->rng);
    pf_i32v third = pf_reel_lanes_go_on(second, spinner, reels[2] + second, &state->rng);
    reels[0] = (reels[0] + first) & 3;
    pf_i32v origin = matching ? reels[0] : (pf_i32v){0};
    reels[1] = (reels[1] + second + origin) & 3;
    reels[2] = (reels[2] + third + origin) & 3;

    pf_i32v two = reels[1] == reels[0];
    pf_i32v three = two & (reels[2] == reels[0]);
    pf_i32v net = pf_simd_look_up_4(lanes->net[0], reels[0]) +
                  (two & pf_simd_look_up_4(lanes->net[1], reels[0])) +
                  (three & pf_simd_look_up_4(lanes->net[2], reels[0]));
    state->pot += net;
    state->hits = pf_simd_count_greater(state->hits, net, (pf_i32v){0});
    state->jackpots -= three & (reels[0] == PF_SLASH);
}

// The lanes whose pots have left the range.
PF_SIMD_INLINE unsigned out_of_range(const lane_plan *lanes, const lane_state *state) {
    return pf_simd_where((lanes->low > state->pot) | (state->pot > lanes->high));
}

PF_SIMD_INLINE uint32_t run_machine(const lane_plan *lanes, lane_state *stored, uint32_t most,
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
static uint32_t run(const plan *shared, const lane_plan *lanes, lane_state *state, uint32_t most,
                    unsigned watched) {
    if (shared->spinner.memory)
        return shared->spinner.matching ? run_machine(lanes, state, most, watched, true, true)
                                        : run_machine(lanes, state, most, watched, false, true);
    return shared->spinner.matching ? run_machine(lanes, state, most, watched, true, false)
                                    : run_machine(lanes, state, most, watched, false, false);
}

static void finish_lane(const plan *shared, const lane_state *state, int lane, int64_t pot,
                        uint32_t pulls, pf_outcome *outcome) {
    pf_slots_view view = {.rules = shared->rules,
                          .pot = pot,
                          .pulls = pulls,
                          .hits = (uint32_t)state->hits[lane],
                          .jackpots = (uint32_t)state->jackpots[lane]};
    finish(shared, &view, outcome);
}

// Plays a set of lanes' episodes of `pulls=N`, which keep step from start to end.
static void play_fixed(const plan *shared, const lane_plan *lanes, const uint64_t *seeds, int count,
                       pf_outcome *outcomes) {
    lane_state state = {0};
    int64_t gains[PF_REEL_LANES] = {0};
    for (int lane = 0; lane < count; lane++)
        pf_reel_lanes_seed(&state.rng, state.reels, lane, seeds[lane]);
    run(shared, lanes, &state, PF_SLOTS_SETTLING_PULLS, 0);
    state.hits = state.jackpots = pf_simd_all(pf_i32v, 0);
    for (uint32_t left = shared->max_pulls; left && !pf_halted();) {
        state.pot = pf_simd_all(pf_i32v, 0);
        left -= run(shared, lanes, &state, pf_min(left, MAX_STRETCH), 0);
        for (int lane = 0; lane < count; lane++)
            gains[lane] += state.pot[lane];
    }
    for (int lane = 0; lane < count; lane++)
        finish_lane(shared, &state, lane, shared->rules.pot + gains[lane], shared->max_pulls,
                    &outcomes[lane]);
}

// Plays episodes that end when their pots leave the range.
static void play_to_the_end(const plan *shared, const lane_plan *lanes, const uint64_t *seeds,
                            size_t count, pf_outcome *outcomes) {
    lane_state state = {0};
    pf_reel_lanes_queue queue = {.count = count};
    pf_u32v pulls = {0};
    for (unsigned ended = pf_simd_first_lanes(PF_REEL_LANES);;) {
        while (ended) {
            int lane = pf_simd_take_lane(&ended);
            if (queue.busy >> lane & 1)
                finish_lane(shared, &state, lane, state.pot[lane], pulls[lane],
                            &outcomes[queue.episode[lane]]);
            if (!pf_reel_lanes_refill(&queue, lane))
                continue;
            uint64_t seed = seeds[queue.episode[lane]];
            pf_reel_lanes_seed(&state.rng, state.reels, lane, seed);
            state.pot[lane] = shared->rules.pot;
            state.hits[lane] = state.jackpots[lane] = 0;
            pulls[lane] = 0;
        }
        if (!queue.busy)
            return;
        uint32_t longest = 0;
        for (int lane = 0; lane < PF_REEL_LANES; lane++)
            longest = pf_max(longest, pulls[lane] * (queue.busy >> lane & 1));
        uint32_t stretch = (uint32_t)pf_min(shared->max_pulls - longest, HEEDLESS_PULLS);
        uint32_t made = run(shared, lanes, &state, stretch, queue.busy);
        if (made == HEEDLESS_PULLS && pf_halted())
            return;
        pulls += made;
        ended = out_of_range(lanes, &state) | pf_simd_where(pulls == shared->max_pulls);
        ended &= queue.busy;
    }
}

static void play(const pf_setup *setup, const uint64_t *seeds, size_t count, pf_outcome *outcomes) {
    plan shared = make_plan(setup);
    lane_plan lanes = make_lane_plan(&shared);
    if (!shared.rules.pulls)
        play_to_the_end(&shared, &lanes, seeds, count, outcomes);
    else
        for (size_t at = 0; at < count && !pf_halted(); at += PF_REEL_LANES)
            play_fixed(&shared, &lanes, seeds + at,
                       (int)pf_min(PF_REEL_LANES, (int64_t)(count - at)), outcomes + at);
}

const pf_batch_kernel PF_SIMD_NAME(pf_batch_kernel_reels) = {fits, play};
