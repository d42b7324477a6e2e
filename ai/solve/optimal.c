#include "ai/solve/optimal.h"

#include "ai/solve/running.h"

static bool is_optimal(const pf_policy *policy) {
    return policy->kind && policy->kind->prepare == pf_optimal_prepare;
}

// Against an optimal opponent, one chart serves both seats.
static bool responds(const pf_policy *policy) {
    return policy->kind == &pf_policy_double_dare_optimal &&
           policy->parameters.values[0] != PF_AGAINST_OPTIMAL;
}

static pf_chart_key key_of(const pf_policy *policy, const pf_options *options, int seat) {
    return (pf_chart_key){policy->game, *options, policy->parameters, responds(policy) ? seat : 0};
}

static pf_status open_seat(const pf_policy *policy, const pf_options *options, int seat,
                           const pf_runner *runner, const void **chart, pf_error *error) {
    pf_chart_key key = key_of(policy, options, seat);
    bool dare = policy->kind == &pf_policy_double_dare_optimal;
    return pf_chart_open(&key, dare ? pf_double_dare_chart : pf_take_it_chart, runner, chart,
                         error);
}

pf_status pf_optimal_prepare(pf_policy *policy, const pf_options *options, int seat,
                             pf_error *error) {
    return open_seat(policy, options, seat, NULL, &policy->table, error);
}

pf_status pf_optimal_open(const pf_setup *setup, const pf_runner *runner,
                          const void *charts[PF_MAX_SEATS], pf_error *error) {
    const pf_policy *policies = setup->policies;
    bool two = is_optimal(&policies[0]) && is_optimal(&policies[1]) &&
               (responds(&policies[0]) || responds(&policies[1]));
    pf_status status = PF_OK;
    charts[0] = charts[1] = NULL;
    for (int seat = 0; seat < PF_MAX_SEATS && status == PF_OK; seat++) {
        pf_solve_stage stage;
        if (is_optimal(&policies[seat]))
            status = open_seat(&policies[seat], &setup->options, seat,
                               pf_solve_stage_start(&stage, runner, two ? seat : 0, 1 + two),
                               &charts[seat], error);
    }
    if (status != PF_OK)
        pf_optimal_close(charts);
    return status;
}

void pf_optimal_close(const void *charts[PF_MAX_SEATS]) {
    for (int seat = 0; seat < PF_MAX_SEATS; seat++) {
        pf_chart_release(charts[seat]);
        charts[seat] = NULL;
    }
}

bool pf_optimal_is_ready(const pf_setup *setup) {
    for (int seat = 0; seat < PF_MAX_SEATS; seat++) {
        if (!is_optimal(&setup->policies[seat]))
            continue;
        pf_chart_key key = key_of(&setup->policies[seat], &setup->options, seat);
        if (!pf_chart_is_ready(&key))
            return false;
    }
    return true;
}
