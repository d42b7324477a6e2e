// Solves `double-dare` as a race with jeopardy, and plays it optimally.
#include "sim/slots/double_dare.h"

#include <math.h>
#include <stdlib.h>

#include "ai/slots/policies.h"
#include "ai/slots/solve/jeopardy.h"
#include "ai/slots/solve/race.h"
#include "ai/solve/running.h"

static const double max_values = 1e9, quick_values = 1e7;

// Points are counted in the largest unit that divides both payoffs.
static int32_t unit_of(const pf_dare_rules *rules) {
    return pf_gcd(rules->pay_pair, rules->pay_triple);
}

static int32_t in_units(const pf_dare_rules *rules, int32_t points) {
    return (int32_t)(((int64_t)points + unit_of(rules) - 1) / unit_of(rules));
}

static pf_jeopardy describe(const pf_dare_rules *rules) {
    double chances[PF_DARE_TAKEN] = {0};
    double total = rules->weight_bar + (PF_SYMBOLS - 1) * rules->weight_other;
    for (unsigned place = 0; place < PF_REEL_PLACES; place++) {
        uint8_t reels[PF_REELS];
        pf_reels_stand(reels, place);
        double chance = 1;
        for (int reel = 0; reel < PF_REELS; reel++)
            chance *= (reels[reel] == PF_BAR ? rules->weight_bar : rules->weight_other) / total;
        chances[pf_dare_event_of(reels)] += chance;
    }
    pf_jeopardy race = {.target = in_units(rules, rules->target),
                        .equal_turns = true,
                        .lose = chances[PF_DARE_TWO_BARS],
                        .bank = chances[PF_DARE_ONE_BAR]};
    for (int event = 0; event <= PF_DARE_TRIPLE; event++) {
        int32_t points = in_units(rules, pf_dare_pay(rules, event));
        if (points) {
            race.gains[race.gain_count].chance = chances[event];
            race.gains[race.gain_count++].points = points;
        } else {
            race.nothing += chances[event];
        }
    }
    return race;
}

static pf_status check_size(const pf_jeopardy *race, pf_error *error) {
    if (pf_jeopardy_size(race) > max_values)
        return PF_FAIL(
            error, PF_LIMIT, "options",
            "this machine is too large to solve: its race has %.3g values, and the limit "
            "is %.2g; lower target or weight_other, or give the payoffs a common factor",
            pf_jeopardy_size(race), max_values);
    return PF_OK;
}

// False if the policy is not one that it can describe. An `optimal` one still needs its table.
static bool describe_player(const pf_policy *policy, const pf_dare_rules *rules,
                            pf_jeopardy_player *player) {
    int32_t points;
    if (pf_dare_holding_points(policy, &points))
        *player = (pf_jeopardy_player){PF_PLAYS_HOLD, in_units(rules, points)};
    else
        *player = (pf_jeopardy_player){policy->kind == &pf_policy_random ? PF_PLAYS_A_COIN
                                                                         : PF_PLAYS_TO_WIN};
    return player->way != PF_PLAYS_TO_WIN || policy->kind == &pf_policy_double_dare_optimal;
}

static pf_status check(const pf_setup *setup, unsigned wanted, pf_error *error) {
    pf_dare_rules rules = pf_dare_rules_make(&setup->options);
    for (int seat = 0; seat < 2; seat++)
        if (!describe_player(&setup->policies[seat], &rules, &(pf_jeopardy_player){0}))
            return pf_solve_unknown_policy(&setup->policies[seat], error);
    pf_jeopardy race = describe(&rules);
    if (!(wanted & PF_CONTEST_FIGURES))
        race.target = 1; // one turn is all that is left to weigh
    return check_size(&race, error);
}

pf_status pf_double_dare_table(const pf_policy_table_key *key, const pf_runner *runner,
                               pf_policy_table **table, pf_error *error) {
    pf_dare_rules rules = pf_dare_rules_make(&key->options);
    pf_jeopardy race = describe(&rules);
    PF_TRY(check_size(&race, error));
    pf_jeopardy_player players[2] = {{PF_PLAYS_TO_WIN}, {PF_PLAYS_TO_WIN}};
    int32_t against = key->parameters.values[0];
    if (against != PF_AGAINST_OPTIMAL)
        players[!key->seat] = (pf_jeopardy_player){PF_PLAYS_HOLD, in_units(&rules, against)};
    pf_jeopardy_table *made;
    PF_TRY(pf_jeopardy_solve(&race, players, runner, &made, error));
    *table = &made->head;
    return PF_OK;
}

static pf_status find_win_rate(const pf_setup *setup, const pf_jeopardy *race,
                               pf_jeopardy_player players[2], const pf_runner *runner,
                               double *win_rate, pf_error *error) {
    const void *tables[PF_MAX_SEATS];
    pf_solve_stage stage;
    size_t stages = pf_optimal_is_ready(setup) ? 1 : 2;
    PF_TRY(pf_optimal_open(setup, pf_solve_stage_start(&stage, runner, 0, stages), tables, error));
    pf_status status = PF_OK;
    if (tables[0] && tables[0] == tables[1]) {
        *win_rate = ((const pf_policy_table *)tables[0])->win_rate;
    } else {
        for (int seat = 0; seat < 2; seat++)
            if (tables[seat])
                players[seat] = (pf_jeopardy_player){PF_PLAYS_TABLE, .table = tables[seat]};
        pf_jeopardy_table *played = NULL;
        status = pf_jeopardy_solve(race, players,
                                   pf_solve_stage_start(&stage, runner, stages - 1, stages),
                                   &played, error);
        *win_rate = played ? played->head.win_rate : 0;
        free(played);
    }
    pf_optimal_close(tables);
    return status;
}

static pf_status solve(pf_solution *solution, const pf_solve_task *task, pf_error *error) {
    const pf_setup *setup = &solution->setup;
    pf_dare_rules rules = pf_dare_rules_make(&setup->options);
    pf_jeopardy race = describe(&rules);
    pf_jeopardy_player players[2];
    double pace = 0, mean = 0; // the faster seat's units a turn, and seat 0's
    for (int seat = 0; seat < 2; seat++) {
        describe_player(&setup->policies[seat], &rules, &players[seat]);
        PF_TRY(pf_jeopardy_turn_mean(&race, &players[seat], race.target, &mean, error));
        pace = fmax(pace, mean);
    }
    PF_TRY(pf_jeopardy_turn_mean(&race, &players[0], INT32_MAX, &mean, error));
    bool steady = players[0].way != PF_PLAYS_TO_WIN; // optimal play changes with the pots
    double ticks = 2 * (race.target / pace + 1) * (1 / (race.lose + race.bank) + 1);
    bool slow = task->quick && pf_jeopardy_size(&race) > quick_values;
    if (task->wanted & PF_CONTEST_FIGURES && !slow && pf_solution_admits(solution, task, ticks)) {
        double win_rate;
        PF_TRY(find_win_rate(setup, &race, players, task->runner, &win_rate, error));
        pf_race_add_contest(solution, win_rate);
    }
    if (steady)
        pf_solution_add(solution, PF_RACE_GAIN_PER_TURN, mean * unit_of(&rules));
    return PF_OK;
}

static pf_status respond(const pf_setup *setup, int seat, const pf_runner *runner,
                         pf_policy *response, pf_error *error) {
    const pf_policy *target = &setup->policies[!seat];
    pf_dare_rules rules = pf_dare_rules_make(&setup->options);
    pf_jeopardy race = describe(&rules);
    pf_jeopardy_player players[2] = {{PF_PLAYS_TO_WIN}, {PF_PLAYS_TO_WIN}};
    if (!describe_player(target, &rules, &players[!seat]))
        return pf_solve_unknown_policy(target, error);
    if (players[!seat].way == PF_PLAYS_TO_WIN)
        players[!seat] = (pf_jeopardy_player){PF_PLAYS_TABLE, .table = target->table};
    PF_TRY(check_size(&race, error));
    pf_jeopardy_table *table = NULL;
    PF_TRY(pf_jeopardy_solve(&race, players, runner, &table, error));
    *response = (pf_policy){&pf_policy_double_dare_optimal, setup->game, .table = table};
    return PF_OK;
}

const pf_solver pf_solver_double_dare = {
    .game = &pf_game_double_dare,
    .figures = pf_race_figures,
    .figure_count = PF_RACE_FIGURES,
    .optimal = "optimal",
    .check = check,
    .solve = solve,
    .build_tables = pf_optimal_build,
    .respond = respond,
};

static uint16_t act(const pf_turn *turn) {
    const pf_dare_view *view = turn->view;
    if (!view->race.pulled)
        return PF_RACE_PULL;
    int32_t unit = unit_of(&view->rules);
    int32_t pots[2] = {view->race.pots[0] / unit, view->race.pots[1] / unit};
    bool takes = pf_jeopardy_takes(turn->policy->table, turn->seat, pots, view->points / unit);
    return takes ? PF_RACE_TAKE : PF_RACE_PULL;
}

static const pf_option parameters[] = {
    {"against", "play the best response to hold:at=N; -1 expects an optimal opponent",
     PF_OPTION_INT, PF_AGAINST_OPTIMAL, PF_AGAINST_OPTIMAL, PF_RACE_MAX_TARGET},
};

const pf_policy_kind pf_policy_double_dare_optimal = {
    .name = "optimal",
    .help = "Plays for the best chance to win, from the solved race.",
    .game = "double-dare",
    .version = 1,
    .parameters = {parameters, PF_COUNT(parameters)},
    .slow = true,
    .prepare = pf_optimal_prepare,
    .release = pf_policy_table_release,
    .act = act,
};
