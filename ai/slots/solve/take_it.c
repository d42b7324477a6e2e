// Solves `take-it`: a turn's long-run gain, and the race. It also plays the game optimally.
#include <math.h>

#include "ai/slots/solve/chain.h"
#include "ai/slots/solve/covered.h"
#include "ai/slots/solve/race.h"
#include "ai/solve/running.h"

enum { PLACES = PF_REEL_PLACES, MAX_ROUNDS = 2000, TICKS_PER_ROUND = 4 };
static const double max_values = 4e7, quick_values = 4e5;
static const double settled = 1e-14, least_variance = 1e-3;
static const double least_pace = 0.05; // the gain in a turn below which a race might stall

// The chance of each place as a turn starts, by whether the middle reel was seen.
typedef struct {
    double at[2][PLACES];
} turn_start;

// A turn's gain: its mean, and the mean of its square.
typedef struct {
    double mean, square;
} moments;

static void add_gain(moments *gains, double chance, double gain) {
    gains->mean += chance * gain;
    gains->square += chance * gain * gain;
}

// Plays one turn from the long run's pots, where every pull costs 1.
static moments play_turn(const pf_covered_race *race, int seat, const pf_matrix *spin,
                         turn_start *start) {
    const pf_covered_player *player = &race->players[seat];
    turn_start next = {0};
    moments gain = {0};
    for (unsigned spins = 0; spins < 2 * PLACES * PLACES; spins++) {
        unsigned seen = spins / PLACES / PLACES, from = spins / PLACES % PLACES,
                 to = spins % PLACES;
        uint8_t before[PF_REELS], reels[PF_REELS];
        pf_reels_stand(before, from);
        pf_reels_stand(reels, to);
        double chance = start->at[seen][from] * spin->at[from][to];
        double uncovers =
            player->way == PF_UNCOVERS_BY_COIN
                ? 0.5
                : pf_take_uncovers(&player->simple[seen][1], pf_take_situation(before, reels));
        add_gain(&gain, chance * uncovers, pf_take_pay(&race->rules, reels, PF_RACE_PULL) - 2);
        add_gain(&gain, chance * (1 - uncovers),
                 pf_take_pay(&race->rules, reels, PF_RACE_TAKE) - 1);
        next.at[true][to] += chance * uncovers;
        next.at[race->rules.reveal][to] += chance * (1 - uncovers);
    }
    *start = next;
    return gain;
}

// Each seat's gain in the long run. One that plays to win is taken to play `best`. The reels are
// even from the start; only whether the middle one was seen has to settle, and half steps stop it
// cycling.
static void find_gains(const pf_covered_race *race, moments gains[2]) {
    pf_matrix spin;
    pf_chain_spin(&race->rules.reels, &spin);
    turn_start start = {0};
    for (int place = 0; place < PLACES; place++)
        start.at[true][place] = 1.0 / PLACES;
    double change = 1;
    for (int round = 0; round < MAX_ROUNDS && change > settled; round++) {
        turn_start next = start;
        gains[0] = play_turn(race, 0, &spin, &next);
        gains[1] = play_turn(race, 1, &spin, &next);
        change = 0;
        for (int seen = 0; seen < 2; seen++)
            for (int place = 0; place < PLACES; place++) {
                double step = (next.at[seen][place] - start.at[seen][place]) / 2;
                start.at[seen][place] += step;
                change = fmax(change, fabs(step));
            }
    }
}

// The mean turns for a pot to get from 0 to `height`, were it Brownian motion that bounces off 0.
static double turns_to_reach(moments gain, double height) {
    double variance = fmax(gain.square - gain.mean * gain.mean, least_variance);
    double x = -2 * gain.mean * height / variance;
    double shape = fabs(x) < 1e-4 ? 1 : 2 * (expm1(fmin(x, 100)) - x) / (x * x);
    return shape * height * height / variance;
}

// What a race's turns come to.
typedef struct {
    double gain_per_turn; // seat 0's
    double ticks;         // a rough mean
} pace;

static pace judge_pace(pf_covered_race *race) {
    const pf_take_rules *rules = &race->rules;
    moments gains[2];
    find_gains(race, gains);
    moments faster = gains[gains[1].mean > gains[0].mean];
    // Reels that leave something to no chance can keep to a cycle that mean gains say nothing of.
    bool rigid = rules->reels.memory &&
                 (rules->reels.spin_min == rules->reels.spin_max || rules->reels.stop[0] == 100);
    race->may_stall = rigid || faster.mean < least_pace;
    race->climbs = faster.mean > 0;
    race->rounds = turns_to_reach(faster, rules->target + 1);
    double head_start = race->climbs ? turns_to_reach(faster, rules->pot) : 0;
    return (pace){gains[0].mean, TICKS_PER_ROUND * (race->rounds - head_start + 1)};
}

// Describes the race between two policies. `optimal` still needs its table.
static pace describe(const pf_options *options, const pf_policy policies[2],
                     pf_covered_race *race) {
    const pf_policy best = {.kind = &pf_policy_best};
    *race = (pf_covered_race){.rules = pf_take_rules_make(options)};
    for (int seat = 0; seat < 2; seat++) {
        pf_covered_player *player = &race->players[seat];
        bool optimal = policies[seat].kind == &pf_policy_take_it_optimal;
        player->way = optimal                                    ? PF_UNCOVERS_TO_WIN
                      : policies[seat].kind == &pf_policy_random ? PF_UNCOVERS_BY_COIN
                                                                 : PF_UNCOVERS_SIMPLY;
        for (int seen = 0; seen < 2; seen++)
            for (int cost = 0; cost < 2; cost++)
                player->simple[seen][cost] = pf_take_simple_choices(
                    optimal ? &best : &policies[seat], &race->rules, seen, cost);
    }
    return judge_pace(race);
}

static pf_status check_race(const pf_covered_race *race, pf_error *error) {
    bool to_win =
        race->players[0].way == PF_UNCOVERS_TO_WIN || race->players[1].way == PF_UNCOVERS_TO_WIN;
    if (to_win && !race->rules.reveal && race->rules.reels.memory)
        return PF_FAIL(
            error, PF_INVALID, "policies",
            "optimal needs reveal=true or memory=false: otherwise what a player knows of "
            "the middle reel has no finite table; give other policies, such as best");
    if (pf_covered_size(race) > max_values)
        return PF_FAIL(
            error, PF_LIMIT, "options",
            "this machine is too large to solve: its race has %.3g values, and the limit "
            "is %.2g; lower target or the payoffs",
            pf_covered_size(race), max_values);
    return pf_covered_check_length(race, error);
}

static pf_status check(const pf_setup *setup, unsigned wanted, pf_error *error) {
    for (int seat = 0; seat < 2; seat++) {
        const pf_policy *policy = &setup->policies[seat];
        if (!pf_take_is_simple(policy) && policy->kind != &pf_policy_random &&
            policy->kind != &pf_policy_take_it_optimal)
            return pf_solve_unknown_policy(policy, error);
    }
    pf_covered_race race;
    describe(&setup->options, setup->policies, &race);
    return wanted & PF_CONTEST_FIGURES ? check_race(&race, error) : PF_OK;
}

pf_status pf_take_it_table(const pf_policy_table_key *key, const pf_runner *runner,
                           pf_policy_table **table, pf_error *error) {
    const pf_policy policies[] = {{&pf_policy_take_it_optimal}, {&pf_policy_take_it_optimal}};
    pf_covered_race race;
    double win_rate;
    describe(&key->options, policies, &race);
    PF_TRY(check_race(&race, error));
    pf_covered_table *made;
    PF_TRY(pf_covered_solve(&race, runner, &win_rate, &made, error));
    *table = &made->head;
    return PF_OK;
}

static bool both_optimal(const pf_covered_race *race) {
    return race->players[0].way == PF_UNCOVERS_TO_WIN && race->players[1].way == PF_UNCOVERS_TO_WIN;
}

static pf_status find_win_rate(const pf_setup *setup, pf_covered_race *race,
                               const pf_runner *runner, double *win_rate, pf_error *error) {
    const void *tables[PF_MAX_SEATS];
    pf_solve_stage stage;
    size_t stages = pf_optimal_is_ready(setup) || both_optimal(race) ? 1 : 2;
    PF_TRY(pf_optimal_open(setup, pf_solve_stage_start(&stage, runner, 0, stages), tables, error));
    pf_status status = PF_OK;
    if (both_optimal(race)) {
        *win_rate = ((const pf_policy_table *)tables[0])->win_rate;
    } else {
        for (int seat = 0; seat < 2; seat++)
            if ((race->players[seat].table = tables[seat]))
                race->players[seat].way = PF_UNCOVERS_BY_TABLE;
        status = pf_covered_solve(race, pf_solve_stage_start(&stage, runner, stages - 1, stages),
                                  win_rate, NULL, error);
    }
    pf_optimal_close(tables);
    return status;
}

static bool is_quick(const pf_setup *setup, const pf_covered_race *race) {
    if (race->may_stall || check_race(race, NULL) != PF_OK)
        return false;
    return pf_covered_size(race) <= quick_values ||
           (both_optimal(race) && pf_optimal_is_ready(setup));
}

static pf_status solve(pf_solution *solution, const pf_solve_task *task, pf_error *error) {
    const pf_setup *setup = &solution->setup;
    pf_covered_race race;
    pace turns = describe(&setup->options, setup->policies, &race);
    bool steady = race.players[0].way != PF_UNCOVERS_TO_WIN; // optimal play changes with the pots
    if (task->wanted & PF_CONTEST_FIGURES && (!task->quick || is_quick(setup, &race)) &&
        pf_solution_admits(solution, task, turns.ticks)) {
        double win_rate;
        PF_TRY(find_win_rate(setup, &race, task->runner, &win_rate, error));
        pf_race_add_contest(solution, win_rate);
    }
    if (steady)
        pf_solution_add(solution, PF_RACE_GAIN_PER_TURN, turns.gain_per_turn);
    return PF_OK;
}

static pf_status respond(const pf_setup *setup, int seat, const pf_runner *runner,
                         pf_policy *response, pf_error *error) {
    pf_setup seated = *setup;
    seated.policies[seat] = (pf_policy){&pf_policy_take_it_optimal, setup->game};
    PF_TRY(check(&seated, PF_CONTEST_FIGURES, error));
    pf_covered_race race;
    describe(&seated.options, seated.policies, &race);
    if ((race.players[!seat].table = seated.policies[!seat].table))
        race.players[!seat].way = PF_UNCOVERS_BY_TABLE;
    pf_covered_table *table = NULL;
    PF_TRY(pf_covered_solve(&race, runner, &(double){0}, &table, error));
    *response = seated.policies[seat];
    response->table = table;
    return PF_OK;
}

const pf_solver pf_solver_take_it = {
    .game = &pf_game_take_it,
    .figures = pf_race_figures,
    .figure_count = PF_RACE_FIGURES,
    .optimal = "optimal",
    .check = check,
    .solve = solve,
    .build_tables = pf_optimal_build,
    .respond = respond,
};

static uint16_t act(const pf_turn *turn) {
    const pf_take_view *view = turn->view;
    if (!view->race.pulled)
        return PF_RACE_PULL;
    // The table is by the pots before the first pull. Pots of 0 and 1 are alike once it is paid
    // for.
    int32_t pots[2] = {view->race.pots[0], view->race.pots[1]};
    pots[turn->seat]++;
    const pf_take_choices *choices = pf_covered_look_up(turn->policy->table, turn->seat, pots);
    bool uncovers = pf_take_uncovers(choices, pf_take_situation(view->before, view->reels));
    return uncovers ? PF_RACE_PULL : PF_RACE_TAKE;
}

const pf_policy_kind pf_policy_take_it_optimal = {
    .name = "optimal",
    .help = "Plays for the best chance to win the race, from its solution.",
    .game = "take-it",
    .version = 1,
    .slow = true,
    .prepare = pf_optimal_prepare,
    .release = pf_policy_table_release,
    .act = act,
};
