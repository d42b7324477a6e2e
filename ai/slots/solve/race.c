#include "ai/slots/solve/race.h"

#include "ai/solve/running.h"

const pf_figure pf_race_figures[PF_RACE_FIGURES] = {
    [PF_RACE_WIN_RATE] = {"win_rate", "seat 0's chance to win"},
    [PF_RACE_RETURN] = {"return", "seat 0's mean return from an episode"},
    [PF_RACE_GAIN_PER_TURN] = {"gain_per_turn", "seat 0's mean gain in a turn, in the long run"},
};

void pf_race_add_contest(pf_solution *solution, double win_rate) {
    pf_solution_add(solution, PF_RACE_WIN_RATE, win_rate);
    pf_solution_add(solution, PF_RACE_RETURN, 2 * win_rate - 1);
}

static bool is_optimal(const pf_policy *policy) {
    return policy->kind && policy->kind->prepare == pf_optimal_prepare;
}

// Against an optimal opponent, one table serves both seats.
static bool responds(const pf_policy *policy) {
    return policy->kind == &pf_policy_double_dare_optimal &&
           policy->parameters.values[0] != PF_AGAINST_OPTIMAL;
}

static pf_policy_table_key key_of(const pf_policy *policy, const pf_options *options, int seat) {
    return (pf_policy_table_key){policy->game, *options, policy->parameters,
                                 responds(policy) ? seat : 0};
}

static pf_status open_seat(const pf_policy *policy, const pf_options *options, int seat,
                           const pf_runner *runner, const void **table, pf_error *error) {
    pf_policy_table_key key = key_of(policy, options, seat);
    bool dare = policy->kind == &pf_policy_double_dare_optimal;
    return pf_policy_table_open(&key, dare ? pf_double_dare_table : pf_take_it_table, runner, table,
                                error);
}

pf_status pf_optimal_prepare(pf_policy *policy, const pf_options *options, int seat,
                             pf_error *error) {
    return open_seat(policy, options, seat, NULL, &policy->table, error);
}

pf_status pf_optimal_open(const pf_setup *setup, const pf_runner *runner,
                          const void *tables[PF_MAX_SEATS], pf_error *error) {
    const pf_policy *policies = setup->policies;
    bool two = is_optimal(&policies[0]) && is_optimal(&policies[1]) &&
               (responds(&policies[0]) || responds(&policies[1]));
    pf_status status = PF_OK;
    tables[0] = tables[1] = NULL;
    for (int seat = 0; seat < PF_MAX_SEATS && status == PF_OK; seat++) {
        pf_solve_stage stage;
        if (is_optimal(&policies[seat]))
            status = open_seat(&policies[seat], &setup->options, seat,
                               pf_solve_stage_start(&stage, runner, two ? seat : 0, 1 + two),
                               &tables[seat], error);
    }
    if (status != PF_OK)
        pf_optimal_close(tables);
    return status;
}

void pf_optimal_close(const void *tables[PF_MAX_SEATS]) {
    for (int seat = 0; seat < PF_MAX_SEATS; seat++) {
        pf_policy_table_release(tables[seat]);
        tables[seat] = NULL;
    }
}

bool pf_optimal_is_ready(const pf_setup *setup) {
    for (int seat = 0; seat < PF_MAX_SEATS; seat++) {
        if (!is_optimal(&setup->policies[seat]))
            continue;
        pf_policy_table_key key = key_of(&setup->policies[seat], &setup->options, seat);
        if (!pf_policy_table_is_ready(&key))
            return false;
    }
    return true;
}

pf_status pf_optimal_build(const pf_setup *setup, const pf_runner *runner, pf_error *error) {
    const void *tables[PF_MAX_SEATS];
    PF_TRY(pf_optimal_open(setup, runner, tables, error));
    pf_optimal_close(tables);
    return PF_OK;
}
