// Plays `double-dare` and `take-it` under their fixed policies, a game in each SIMD lane.
#include "ai/slots/lanes.h"
#include "ai/slots/policies.h"
#include "sim/slots/double_dare.h"

enum { HEEDLESS_ROUNDS = 4096 }; // between looks at the halt

// Both games' lanes. A take is folded into the pull before it, so a lane always has a pull to make.
typedef struct {
    pf_simd_rng rng;
    pf_i32v pots[2];
    pf_i32v turns, ticks;
    pf_i32v won;
    pf_i32v points;          // double-dare
    pf_i32v reels[PF_REELS]; // take-it, as are the rest
    pf_i32v seen, early_pot;
} lane_state;

typedef struct {
    const pf_setup *setup;
    int32_t pot, goal;
    int32_t cap; // the ticks after which a lane gives up
    uint32_t sure_turns;
    // Plays until a busy lane has been won or has reached the cap, and returns all such lanes;
    // or else for a while.
    unsigned (*run)(const void *plan, lane_state *state, unsigned busy);
} race_plan;

PF_SIMD_INLINE pf_i32v is_won(const race_plan *race, const lane_state *state) {
    pf_i32v most = pf_simd_max(state->pots[0], state->pots[1]);
    return ~(state->pots[0] == state->pots[1]) & (most > race->goal - 1);
}

PF_SIMD_INLINE unsigned ended_lanes(const race_plan *race, const lane_state *state, unsigned busy) {
    return pf_simd_where(state->won | (state->ticks > race->cap - 1)) & busy;
}

static void finish_lane(const race_plan *race, const lane_state *state, int lane, uint64_t seed,
                        pf_outcome *outcome) {
    // The cap may fall in the middle of a turn, which only the hosted game can show.
    if (!state->won[lane] || state->ticks[lane] > race->cap) {
        pf_batch_kernel_plain.play(race->setup, &seed, 1, outcome);
        return;
    }
    pf_race last = {.pots = {state->pots[0][lane], state->pots[1][lane]},
                    .turns = (uint32_t)state->turns[lane]};
    int64_t result = pf_race_leader(&last) ? -1 : 1;
    *outcome = (pf_outcome){.ticks = (uint32_t)state->ticks[lane],
                            .returns = {result, -result},
                            .scores = {last.pots[0], last.pots[1]}};
    if (race->setup->game == &pf_game_double_dare) {
        pf_game_double_dare.measure(&(pf_dare_view){.race = last}, outcome->samples);
        return;
    }
    pf_take_view view = {.race = last,
                         .early_gain = state->early_pot[lane] - race->pot,
                         .sure_turns = race->sure_turns};
    pf_game_take_it.measure(&view, outcome->samples);
}

static void play_race(const race_plan *race, const uint64_t *seeds, size_t count,
                      pf_outcome *outcomes) {
    lane_state state = {0};
    pf_reel_lanes_queue queue = {.count = count};
    for (unsigned ended = pf_simd_first_lanes(PF_REEL_LANES);;
         ended = race->run(race, &state, queue.busy)) {
        if (!ended && pf_halted())
            return;
        while (ended) {
            int lane = pf_simd_take_lane(&ended);
            if (queue.busy >> lane & 1)
                finish_lane(race, &state, lane, seeds[queue.episode[lane]],
                            &outcomes[queue.episode[lane]]);
            if (!pf_reel_lanes_refill(&queue, lane))
                continue;
            uint64_t seed = seeds[queue.episode[lane]];
            pf_reel_lanes_seed(&state.rng, state.reels, lane, seed);
            state.pots[0][lane] = state.pots[1][lane] = state.early_pot[lane] = race->pot;
            state.turns[lane] = state.ticks[lane] = state.points[lane] = 0;
            state.seen[lane] = -1;
        }
        if (!queue.busy)
            return;
    }
}

// Ticks are counted in signed lanes, with room to spare.
static int32_t cap_of(const pf_setup *setup) {
    return (int32_t)pf_min(setup->max_steps, INT32_MAX / 2);
}

typedef struct {
    race_plan race;
    pf_i32v symbol[PF_SYMBOLS - 1];
    pf_i32v pays;    // by minus the number of equal pairs among the reels, modulo 4
    pf_i32v hold[2]; // the most points with which each seat pulls again
} dare_plan;

static unsigned run_dare(const void *shared, lane_state *stored, unsigned busy) {
    const dare_plan *plan = shared;
    lane_state state = *stored;
    unsigned ended, rounds = 0;
    do {
        pf_i32v a = pf_reel_lanes_choose((pf_i32v){0}, plan->symbol, &state.rng);
        pf_i32v b = pf_reel_lanes_choose((pf_i32v){0}, plan->symbol, &state.rng);
        pf_i32v c = pf_reel_lanes_choose((pf_i32v){0}, plan->symbol, &state.rng);
        pf_i32v bars = (a == PF_BAR) + (b == PF_BAR) + (c == PF_BAR);
        pf_i32v safe = bars == 0;
        pf_i32v second = (state.turns & 1) == 1;
        state.points += safe & pf_simd_look_up_4(plan->pays, (a == b) + (b == c) + (a == c));
        pf_i32v takes = safe & (state.points > pf_simd_pick(second, plan->hold[1], plan->hold[0]));
        pf_i32v banked = state.points & (takes | (bars == -1));
        pf_i32v turn_ends = takes | ~safe;
        state.pots[0] += banked & ~second;
        state.pots[1] += banked & second;
        state.points &= ~turn_ends;
        state.turns -= turn_ends;
        state.ticks += 1 - takes;
        state.won = turn_ends & second & is_won(&plan->race, &state);
        ended = ended_lanes(&plan->race, &state, busy);
    } while (!ended && ++rounds < HEEDLESS_ROUNDS);
    *stored = state;
    return ended;
}

static void play_dare(const pf_setup *setup, const uint64_t *seeds, size_t count,
                      pf_outcome *outcomes) {
    pf_dare_rules rules = pf_dare_rules_make(&setup->options);
    dare_plan plan = {
        .race = {.setup = setup, .goal = rules.target, .cap = cap_of(setup), .run = run_dare},
        .pays = pf_simd_table_4(0, rules.pay_triple, 0, rules.pay_pair),
    };
    pf_choice symbol = pf_dare_symbol(&rules);
    for (int i = 0; i < PF_SYMBOLS - 1; i++)
        plan.symbol[i] = pf_simd_all(pf_i32v, symbol.limits[i]);
    for (int seat = 0; seat < 2; seat++) {
        int32_t points;
        pf_dare_holding_points(&setup->policies[seat], &points);
        plan.hold[seat] = pf_simd_all(pf_i32v, points - 1);
    }
    play_race(&plan.race, seeds, count, outcomes);
}

typedef struct {
    race_plan race;
    pf_take_rules rules;
    pf_reel_lanes_spinner spinner;
    pf_i32v go_on[PF_SYMBOLS - 1];    // the same from every symbol, so it needs no table
    pf_i32v pays;                     // as in a dare_plan
    pf_take_choices choices[2][2][2]; // by seat, `seen` and cost
} take_plan;

// Where a seat uncovers, from the bit for its situation.
PF_SIMD_INLINE pf_i32v uncovers(const pf_take_choices choices[2], pf_i32v situation, pf_i32v pays) {
    pf_i32v word = situation >> 5;
    pf_i32v bits = pf_simd_pick(pays, pf_simd_look_up_8(choices[1].words, word),
                                pf_simd_look_up_8(choices[0].words, word));
    return (pf_i32v)((pf_u32v)bits << (pf_u32v)(~situation & 31)) >> 31;
}

PF_SIMD_INLINE void take_turn(const take_plan *plan, lane_state *state, int seat) {
    const pf_take_rules *rules = &plan->rules;
    pf_i32v *reels = state->reels;
    pf_i32v pot = state->pots[seat] + (state->pots[seat] > 0);
    if (!rules->reels.memory)
        pf_reel_lanes_scatter(reels, &state->rng);
    pf_i32v together =
        pf_reel_lanes_choose(plan->spinner.spin_min, plan->spinner.spin, &state->rng);
    pf_i32v middle_steps = pf_reel_lanes_choose(pf_simd_all(pf_i32v, 1), plan->go_on, &state->rng);
    pf_i32v gained = pf_reel_lanes_choose(middle_steps + 1, plan->go_on, &state->rng) & 3;
    pf_i32v alongside = (reels[1] + together) & 3;
    reels[0] = (reels[0] + together) & 3;
    reels[1] = (alongside + middle_steps) & 3;
    reels[2] = (reels[2] + together + gained) & 3;

    pf_i32v situation = alongside << 6 | gained << 4 | reels[2] << 2 | reels[0];
    pf_i32v pays = pot > 0;
    pf_i32v uncovered = uncovers(plan->choices[seat][true], situation, pays);
    if (!rules->reveal) {
        pf_i32v blind = uncovers(plan->choices[seat][false], situation, pays);
        state->seen = uncovered = pf_simd_pick(state->seen, uncovered, blind);
    }
    pf_i32v outer = reels[0] == reels[2];
    pf_i32v pairs = outer + (reels[1] == reels[0]) + (reels[1] == reels[2]);
    pf_i32v shown = pf_simd_look_up_4(plan->pays, pairs);
    shown &= ~(reels[1] == PF_BAR);
    state->pots[seat] = pot + pf_simd_pick(uncovered, shown + pays, outer & rules->pay_pair);
}

static unsigned run_take(const void *shared, lane_state *stored, unsigned busy) {
    const take_plan *plan = shared;
    lane_state state = *stored;
    unsigned ended, rounds = 0;
    do {
        take_turn(plan, &state, 0);
        take_turn(plan, &state, 1);
        pf_i32v early = state.turns < 2 * (int32_t)plan->race.sure_turns;
        state.early_pot = pf_simd_pick(early, state.pots[0], state.early_pot);
        state.turns += 2;
        state.ticks += 4;
        state.won = is_won(&plan->race, &state);
        ended = ended_lanes(&plan->race, &state, busy);
    } while (!ended && ++rounds < HEEDLESS_ROUNDS);
    *stored = state;
    return ended;
}

static void play_take(const pf_setup *setup, const uint64_t *seeds, size_t count,
                      pf_outcome *outcomes) {
    pf_take_rules rules = pf_take_rules_make(&setup->options);
    pf_spinner spinner = pf_spinner_make(&rules.reels);
    take_plan plan = {.race = {.setup = setup,
                               .pot = rules.pot,
                               .goal = rules.target + 1,
                               .cap = cap_of(setup),
                               .sure_turns = pf_take_sure_turns(&rules),
                               .run = run_take},
                      .rules = rules,
                      .pays = pf_simd_table_4(0, rules.pay_triple, 0, rules.pay_pair),
                      .spinner = pf_reel_lanes_lay_out(&spinner)};
    for (int i = 0; i < PF_SYMBOLS - 1; i++)
        plan.go_on[i] = pf_simd_all(pf_i32v, spinner.go_on[0].limits[i]);
    for (int seat = 0; seat < 2; seat++)
        for (int seen = rules.reveal; seen < 2; seen++)
            for (int cost = 0; cost < 2; cost++)
                plan.choices[seat][seen][cost] =
                    pf_take_simple_choices(&setup->policies[seat], &rules, seen, cost);
    play_race(&plan.race, seeds, count, outcomes);
}

static bool fits_dare(const pf_setup *setup) {
    int32_t points;
    return setup->game == &pf_game_double_dare &&
           pf_dare_holding_points(&setup->policies[0], &points) &&
           pf_dare_holding_points(&setup->policies[1], &points);
}

static bool fits_take(const pf_setup *setup) {
    return setup->game == &pf_game_take_it && pf_take_is_simple(&setup->policies[0]) &&
           pf_take_is_simple(&setup->policies[1]);
}

const pf_batch_kernel PF_SIMD_NAME(pf_batch_kernel_double_dare) = {fits_dare, play_dare};
const pf_batch_kernel PF_SIMD_NAME(pf_batch_kernel_take_it) = {fits_take, play_take};
