// The routes up the ladder.
#include "ai/transfer/routes.h"

#include <stdlib.h>

#include "ai/solve/policy_table.h"
#include "ai/transfer/late.h"
#include "ai/transfer/planner.h"
#include "sim/transfer/ladder.h"
#include "sim/transfer/transfer.h"

// The parameters: the first is every route's.
enum { DUEL, REACH, STRIDE = REACH, GOAL = REACH, BOARDS };

// Unless told otherwise, `optimal` measures each pair of classes on this many boards.
enum { QUICK_BOARDS = 10000, SLOW_BOARDS = 40 };

typedef struct {
    pf_policy_table head;
    pf_best_route route;
} route_table;

static const char *const duel_names[] = {"late", "p90", "c64", "planner", "random", "idle", NULL};
static const pf_policy_kind *const duel_kinds[] = {
    &pf_policy_late,    &pf_policy_p90,    &pf_policy_c64,
    &pf_policy_planner, &pf_policy_random, &pf_policy_idle,
};

// clang-format off
#define DUEL_PARAMETER {"duel", "the policy of transfer that fights its duels", PF_OPTION_CHOICE, .choices = duel_names}
// clang-format on

bool pf_route_is(const pf_policy *policy) {
    const pf_policy_kind *kind = policy->kind;
    return kind == &pf_policy_greedy || kind == &pf_policy_stepwise ||
           kind == &pf_policy_optimal_route;
}

pf_policy pf_route_duellist(const pf_policy *route) {
    const pf_policy_kind *kind = duel_kinds[route->parameters.values[DUEL]];
    return (pf_policy){kind, &pf_game_transfer, pf_options_default(kind->parameters)};
}

// The lowest droid aboard whose class is at least `least`, or else 999.
static int lowest_from(const pf_ship *ship, int least) {
    int index = 1;
    while (index < PF_DROIDS - 1 &&
           !(pf_ship_has(ship, index) && pf_droid_class(pf_droids[index]) >= least))
        index++;
    return index;
}

// The highest droid aboard whose class is at most `most`, or else the lowest of all.
static int highest_to(const pf_ship *ship, int most) {
    for (int index = PF_DROIDS - 1; index > 0; index--)
        if (pf_ship_has(ship, index) && pf_droid_class(pf_droids[index]) <= most)
            return index;
    return lowest_from(ship, 0);
}

const pf_best_route *pf_route_best(const pf_policy *route) {
    const route_table *table = route->table;
    return &table->route;
}

int pf_route_target(const pf_policy *route, const pf_ship *ship) {
    const int32_t *values = route->parameters.values;
    int own = pf_droid_class(ship->host);
    if (route->kind == &pf_policy_greedy)
        return highest_to(ship, own + values[REACH]);
    if (route->kind == &pf_policy_stepwise)
        return lowest_from(ship, own + values[STRIDE]);
    return lowest_from(ship, pf_best_route_class(pf_route_best(route), ship));
}

// The duellist's memory runs on from duel to duel, as the count of boards does.
static uint16_t act(const pf_turn *turn) {
    const pf_ladder_view *view = turn->view;
    if (!view->ship.target)
        return PF_LADDER_TAKE + pf_route_target(turn->policy, &view->ship);
    pf_policy duellist = pf_route_duellist(turn->policy);
    return duellist.kind->act(
        &(pf_turn){&duellist, &view->duel, PF_PLAYER, turn->rng, turn->memory});
}

static pf_status build_table(const pf_policy_table_key *key, const pf_runner *runner,
                             pf_policy_table **table, pf_error *error) {
    const int32_t *values = key->parameters.values;
    pf_policy duellist = pf_route_duellist(&(pf_policy){.parameters = key->parameters});
    int boards = values[BOARDS] ? values[BOARDS] : duellist.kind->slow ? SLOW_BOARDS : QUICK_BOARDS;
    pf_chances chances;
    PF_TRY(pf_chances_measure(&chances, &key->options, &duellist, boards, runner, error));
    route_table *built = malloc(sizeof *built);
    if (!built)
        return PF_FAIL_MEMORY(error);
    built->head = (pf_policy_table){.size = sizeof *built};
    pf_status status = pf_best_route_solve(&built->route, &chances, values[GOAL],
                                           key->options.values[PF_LADDER_MARAUDER_POINTS], error);
    if (status == PF_OK)
        *table = &built->head;
    else
        free(built);
    return status;
}

static pf_status open_table(pf_policy *policy, const pf_options *options, int seat,
                            pf_error *error) {
    pf_policy_table_key key = {policy->game, *options, policy->parameters, seat};
    return pf_policy_table_open(&key, build_table, NULL, &policy->table, error);
}

static const pf_option greedy_parameters[] = {
    DUEL_PARAMETER,
    {"reach", "the most classes above its own that it dares to attack", PF_OPTION_INT, PF_TOP_CLASS,
     1, PF_TOP_CLASS},
};

const pf_policy_kind pf_policy_greedy = {
    .name = "greedy",
    .help = "Attacks the droid that is worth most.",
    .game = "ladder",
    .version = 1,
    .parameters = {greedy_parameters, PF_COUNT(greedy_parameters)},
    .memory_size = PF_PLANNER_MEMORY,
    .slow = true,
    .act = act,
};

static const pf_option stepwise_parameters[] = {
    DUEL_PARAMETER,
    {"stride", "the classes that it tries to climb with each duel", PF_OPTION_INT, 1, 0,
     PF_TOP_CLASS},
};

const pf_policy_kind pf_policy_stepwise = {
    .name = "stepwise",
    .help = "Attacks the lowest droid that is a class above its own.",
    .game = "ladder",
    .version = 1,
    .parameters = {stepwise_parameters, PF_COUNT(stepwise_parameters)},
    .memory_size = PF_PLANNER_MEMORY,
    .slow = true,
    .act = act,
};

static const char *const goals[] = {[PF_GOAL_RETURN] = "return", [PF_GOAL_CLEAR] = "clear", NULL};
static const pf_option optimal_parameters[] = {
    DUEL_PARAMETER,
    {"goal", "what it makes greatest: the return, or the chance of taking 999", PF_OPTION_CHOICE,
     .choices = goals},
    {"boards", "boards on which it measures each pair of classes; 0 is 10,000, or 40 for planner",
     PF_OPTION_INT, 0, 0, 100000},
};

const pf_policy_kind pf_policy_optimal_route = {
    .name = "optimal",
    .help =
        "Measures its chance against each class, and takes the exact best route for that table.",
    .game = "ladder",
    .version = 1,
    .parameters = {optimal_parameters, PF_COUNT(optimal_parameters)},
    .memory_size = PF_PLANNER_MEMORY,
    .slow = true,
    .prepare = open_table,
    .release = pf_policy_table_release,
    .act = act,
};
