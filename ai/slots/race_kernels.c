// Plays `double-dare` and `take-it` under their fixed policies, eight games in AVX2 lanes.
#include "ai/slots/kernels.h"
#include "ai/slots/lanes.h"
#include "ai/slots/policies.h"
#include "sim/slots/double_dare.h"

#if PF_HAVE_AVX2
// Both games' lanes. A take is folded into the pull before it, so a lane always has a pull to make.
typedef struct {
    pf_lane_rng rng;
    pf_lanes pots[2];
    pf_lanes turns, ticks;
    pf_lanes won;
    pf_lanes points;          // double-dare
    pf_lanes reels[PF_REELS]; // take-it, as are the rest
    pf_lanes seen, early_pot;
} lane_state;

typedef struct {
    const pf_setup *setup;
    int32_t pot, goal;
    int32_t cap; // the ticks after which a lane gives up
    uint32_t sure_turns;
    // Plays until a busy lane has been won or has reached the cap, and returns all such lanes.
    unsigned (*run)(const void *plan, lane_state *state, unsigned busy);
} race_plan;

PF_LANE_CODE pf_lanes is_won(const race_plan *race, const lane_state *state) {
    pf_lanes most = (pf_lanes)_mm256_max_epi32((__m256i)state->pots[0], (__m256i)state->pots[1]);
    return ~(state->pots[0] == state->pots[1]) & (most > race->goal - 1);
}

PF_LANE_CODE unsigned ended_lanes(const race_plan *race, const lane_state *state, unsigned busy) {
    return pf_lanes_where(state->won | (state->ticks > race->cap - 1)) & busy;
}

PF_AVX2 static void finish_lane(const race_plan *race, const lane_state *state, int lane,
                                uint64_t seed, pf_outcome *outcome) {
    // The cap may fall in the middle of a turn, which only the hosted game can show.
    if (!state->won[lane] || state->ticks[lane] > race->cap) {
        pf_kernel_plain.play(race->setup, &seed, 1, outcome);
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

PF_AVX2 static void play_race(const race_plan *race, const uint64_t *seeds, size_t count,
                              pf_outcome *outcomes) {
    lane_state state = {0};
    pf_lane_queue queue = {.count = count};
    for (unsigned ended = (1U << PF_LANES) - 1;; ended = race->run(race, &state, queue.busy)) {
        while (ended) {
            int lane = pf_lanes_pop(&ended);
            if (queue.busy >> lane & 1)
                finish_lane(race, &state, lane, seeds[queue.episode[lane]],
                            &outcomes[queue.episode[lane]]);
            if (!pf_lanes_refill(&queue, lane))
                continue;
            uint64_t seed = seeds[queue.episode[lane]];
            pf_lanes_stand(state.reels, lane, pf_lanes_seed(&state.rng, lane, seed));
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
    pf_lanes symbol[PF_SYMBOLS - 1];
    pf_lanes pays;    // by minus the number of equal pairs among the reels, modulo 4
    pf_lanes hold[2]; // the most points with which each seat pulls again
} dare_plan;

PF_AVX2 static unsigned run_dare(const void *shared, lane_state *stored, unsigned busy) {
    const dare_plan *plan = shared;
    lane_state state = *stored;
    unsigned ended;
    do {
        pf_lanes a = pf_lanes_choose(plan->symbol, &state.rng);
        pf_lanes b = pf_lanes_choose(plan->symbol, &state.rng);
        pf_lanes c = pf_lanes_choose(plan->symbol, &state.rng);
        pf_lanes bars = (a == PF_BAR) + (b == PF_BAR) + (c == PF_BAR);
        pf_lanes safe = bars == 0;
        pf_lanes second = (state.turns & 1) == 1;
        state.points += safe & pf_lanes_look_up(plan->pays, (a == b) + (b == c) + (a == c));
        pf_lanes takes =
            safe & (state.points > pf_lanes_pick(second, plan->hold[1], plan->hold[0]));
        pf_lanes banked = state.points & (takes | (bars == -1));
        pf_lanes turn_ends = takes | ~safe;
        state.pots[0] += banked & ~second;
        state.pots[1] += banked & second;
        state.points &= ~turn_ends;
        state.turns -= turn_ends;
        state.ticks += 1 - takes;
        state.won = turn_ends & second & is_won(&plan->race, &state);
        ended = ended_lanes(&plan->race, &state, busy);
    } while (!ended);
    *stored = state;
    return ended;
}

PF_AVX2 static void play_dare(const pf_setup *setup, const uint64_t *seeds, size_t count,
                              pf_outcome *outcomes) {
    pf_dare_rules rules = pf_dare_rules_make(&setup->options);
    dare_plan plan = {
        .race = {.setup = setup, .goal = rules.target, .cap = cap_of(setup), .run = run_dare},
        .pays = pf_lanes_table(0, rules.pay_triple, 0, rules.pay_pair),
    };
    pf_choice symbol = pf_dare_symbol(&rules);
    for (int i = 0; i < PF_SYMBOLS - 1; i++)
        plan.symbol[i] = pf_lanes_all(symbol.limits[i]);
    for (int seat = 0; seat < 2; seat++) {
        int32_t points;
        pf_dare_holding_points(&setup->policies[seat], &points);
        plan.hold[seat] = pf_lanes_all(points - 1);
    }
    play_race(&plan.race, seeds, count, outcomes);
}

typedef struct {
    race_plan race;
    pf_take_rules rules;
    pf_lane_spinner spinner;
    pf_lanes go_on[PF_SYMBOLS - 1]; // the same from every symbol, so it needs no table
    pf_lanes choices[2][2][2];      // a pf_take_choices by seat, `seen` and cost
} take_plan;

// Where a seat uncovers, from the bit for its situation.
PF_LANE_CODE pf_lanes uncovers(const pf_lanes choices[2], pf_lanes situation, pf_lanes pays) {
    __m256i word = (__m256i)(situation >> 5);
    pf_lanes bits =
        pf_lanes_pick(pays, (pf_lanes)_mm256_permutevar8x32_epi32((__m256i)choices[1], word),
                      (pf_lanes)_mm256_permutevar8x32_epi32((__m256i)choices[0], word));
    return (pf_lanes)((pf_lane_bits)bits << (pf_lane_bits)(~situation & 31)) >> 31;
}

PF_LANE_CODE void take_turn(const take_plan *plan, lane_state *state, int seat) {
    const pf_take_rules *rules = &plan->rules;
    pf_lanes *reels = state->reels;
    pf_lanes pot = state->pots[seat] + (state->pots[seat] > 0);
    if (!rules->reels.memory)
        pf_lanes_scatter(reels, &state->rng);
    pf_lanes together = plan->spinner.spin_min - pf_lanes_choose(plan->spinner.spin, &state->rng);
    pf_lanes middle_steps = 1 - pf_lanes_choose(plan->go_on, &state->rng);
    pf_lanes gained = (middle_steps + 1 - pf_lanes_choose(plan->go_on, &state->rng)) & 3;
    pf_lanes alongside = (reels[1] + together) & 3;
    reels[0] = (reels[0] + together) & 3;
    reels[1] = (alongside + middle_steps) & 3;
    reels[2] = (reels[2] + together + gained) & 3;

    pf_lanes situation = alongside << 6 | gained << 4 | reels[2] << 2 | reels[0];
    pf_lanes pays = pot > 0;
    pf_lanes uncovered = uncovers(plan->choices[seat][true], situation, pays);
    if (!rules->reveal) {
        pf_lanes blind = uncovers(plan->choices[seat][false], situation, pays);
        state->seen = uncovered = pf_lanes_pick(state->seen, uncovered, blind);
    }
    pf_lanes outer = reels[0] == reels[2];
    pf_lanes pairs = outer + (reels[1] == reels[0]) + (reels[1] == reels[2]);
    pf_lanes shown =
        pf_lanes_look_up(pf_lanes_table(0, rules->pay_triple, 0, rules->pay_pair), pairs);
    shown &= ~(reels[1] == PF_BAR);
    state->pots[seat] = pot + pf_lanes_pick(uncovered, shown + pays, outer & rules->pay_pair);
}

PF_AVX2 static unsigned run_take(const void *shared, lane_state *stored, unsigned busy) {
    const take_plan *plan = shared;
    lane_state state = *stored;
    unsigned ended;
    do {
        take_turn(plan, &state, 0);
        take_turn(plan, &state, 1);
        pf_lanes early = state.turns < 2 * (int32_t)plan->race.sure_turns;
        state.early_pot = pf_lanes_pick(early, state.pots[0], state.early_pot);
        state.turns += 2;
        state.ticks += 4;
        state.won = is_won(&plan->race, &state);
        ended = ended_lanes(&plan->race, &state, busy);
    } while (!ended);
    *stored = state;
    return ended;
}

PF_AVX2 static void play_take(const pf_setup *setup, const uint64_t *seeds, size_t count,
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
                      .spinner = pf_lanes_spinner(&spinner)};
    for (int i = 0; i < PF_SYMBOLS - 1; i++)
        plan.go_on[i] = pf_lanes_all(spinner.go_on[0].limits[i]);
    for (int seat = 0; seat < 2; seat++)
        for (int seen = rules.reveal; seen < 2; seen++)
            for (int cost = 0; cost < 2; cost++) {
                pf_take_choices choices =
                    pf_take_simple_choices(&setup->policies[seat], &rules, seen, cost);
                memcpy(&plan.choices[seat][seen][cost], &choices, sizeof choices);
            }
    play_race(&plan.race, seeds, count, outcomes);
}
#else
#define play_dare NULL
#define play_take NULL
#endif

static bool fits_dare(const pf_setup *setup) {
    int32_t points;
    return setup->game == &pf_game_double_dare &&
           pf_dare_holding_points(&setup->policies[0], &points) &&
           pf_dare_holding_points(&setup->policies[1], &points) && pf_simd_avx2();
}

static bool fits_take(const pf_setup *setup) {
    return setup->game == &pf_game_take_it && pf_take_is_simple(&setup->policies[0]) &&
           pf_take_is_simple(&setup->policies[1]) && pf_simd_avx2();
}

const pf_kernel pf_kernel_double_dare_avx2 = {"double-dare-avx2", fits_dare, play_dare};
const pf_kernel pf_kernel_take_it_avx2 = {"take-it-avx2", fits_take, play_take};
