// The robots of 1985 and 1990.
#include "sim/transfer/robots.h"

const char *const pf_robot_sides[] = {"left", "right", "random", "best", NULL};

uint16_t pf_robot_choose(const pf_turn *turn) {
    const pf_duel *duel = turn->view;
    if (duel->rules.bypass)
        return PF_DUEL_NOOP;
    int way = turn->policy->parameters.values[PF_PARAMETER_SIDE];
    bool right = way == PF_TAKE_RIGHT;
    if (way == PF_TAKE_RANDOM)
        right = pf_rng_below(turn->rng, 2);
    else if (way == PF_TAKE_BEST)
        right = pf_side_winnable(&duel->sides[PF_SIDE_RIGHT]) >
                pf_side_winnable(&duel->sides[PF_SIDE_LEFT]);
    return right ? PF_DUEL_RIGHT : PF_DUEL_LEFT;
}

static void notice_board(pf_robot *robot, const pf_duel *duel) {
    if (robot->board != duel->boards)
        *robot = (pf_robot){.board = duel->boards, .target = PF_PARKED};
}

uint16_t pf_robot_c64(pf_robot *robot, const pf_duel *duel, int seat, pf_rng *rng) {
    notice_board(robot, duel);
    if (!duel->shots[seat])
        return PF_DUEL_NOOP;
    if (robot->target == PF_PARKED)
        robot->target = (int16_t)pf_rng_below(rng, duel->rules.wires);
    if (robot->target != duel->cursors[seat])
        return robot->target > duel->cursors[seat] ? PF_DUEL_DOWN : PF_DUEL_UP;
    robot->target = PF_PARKED;
    return PF_DUEL_FIRE;
}

pf_rows pf_robot_safe_cells(const pf_circuit *circuit) {
    pf_rows tainted = 0, safe = circuit->reached;
    for (pf_rows cells = circuit->changed; cells;)
        tainted |= circuit->needs[pf_rows_take(&cells)];
    while (tainted)
        safe &= ~circuit->feeds[pf_rows_take(&tainted)];
    return safe;
}

pf_rows pf_robot_best_wires(const pf_circuit *circuit, pf_rows wanted, pf_rows live, int shots) {
    enum { SPLITTER, GENERATOR, STRAIGHT, JOINER, RANKS };
    pf_rows ranks[RANKS] = {0};
    while (wanted) {
        int cell = pf_rows_take(&wanted);
        pf_rows missing = circuit->needs[cell] & ~live;
        if (!missing)
            continue;
        if (!pf_rows_have(circuit->direct, cell))
            ranks[JOINER] |= shots >= 2 || pf_rows_count(missing) == 1 ? missing : 0;
        else if (pf_rows_count(circuit->feeds[__builtin_ctz(missing)] & circuit->direct) > 1)
            ranks[SPLITTER] |= missing;
        else
            ranks[pf_rows_have(circuit->lasting, cell) ? GENERATOR : STRAIGHT] |= missing;
    }
    int rank = SPLITTER;
    while (rank < JOINER && !ranks[rank])
        rank++;
    return ranks[rank];
}

int pf_robot_way(int cursor, int wire, int wires) {
    int down = wire - cursor + (wire < cursor ? wires : 0);
    int up = wires - down + (cursor == PF_PARKED);
    return down <= up ? down : -up;
}

int pf_robot_nearest(int cursor, pf_rows among, int wires) {
    int nearest = PF_PARKED, least = INT32_MAX;
    while (among) {
        int wire = pf_rows_take(&among), way = pf_robot_way(cursor, wire, wires);
        int cost = way < 0 ? 1 - 2 * way : 2 * way;
        if (cost < least) {
            least = cost;
            nearest = wire;
        }
    }
    return nearest;
}

static int p90_target(const pf_duel *duel, int seat) {
    int colour = pf_duel_side(duel, seat), wires = duel->rules.wires;
    const pf_side *side = &duel->sides[colour];
    const pf_circuit *circuit = &side->circuit;
    pf_rows wanted = (pf_duel_cells(duel, !colour) | circuit->lasting) &
                     pf_robot_safe_cells(circuit) & ~pf_side_held(side, wires);
    pf_rows best =
        pf_robot_best_wires(circuit, wanted, pf_side_live(side, wires), duel->shots[seat]);
    return pf_robot_nearest(duel->cursors[seat], best, wires);
}

uint16_t pf_robot_p90(pf_robot *robot, const pf_duel *duel, int seat, int rest_steps) {
    notice_board(robot, duel);
    if (!duel->shots[seat])
        return PF_DUEL_NOOP;
    if (robot->rest) {
        robot->rest--;
        return PF_DUEL_NOOP;
    }
    if (robot->target == PF_PARKED)
        robot->target = (int16_t)p90_target(duel, seat);
    if (robot->target == PF_PARKED)
        return PF_DUEL_NOOP;
    int way = pf_robot_way(duel->cursors[seat], robot->target, duel->rules.wires);
    if (way)
        return way > 0 ? PF_DUEL_DOWN : PF_DUEL_UP;
    robot->target = PF_PARKED;
    robot->rest = rest_steps;
    return PF_DUEL_FIRE;
}

static uint16_t act_c64(const pf_turn *turn) {
    const pf_duel *duel = turn->view;
    if (duel->phase == PF_PHASE_CHOICE)
        return pf_robot_choose(turn);
    return pf_robot_c64(turn->memory, duel, turn->seat, turn->rng);
}

static uint16_t act_p90(const pf_turn *turn) {
    const pf_duel *duel = turn->view;
    if (duel->phase == PF_PHASE_CHOICE)
        return pf_robot_choose(turn);
    return pf_robot_p90(turn->memory, duel, turn->seat,
                        turn->policy->parameters.values[PF_P90_REST]);
}

static const pf_option c64_parameters[] = {PF_SIDE_PARAMETER(PF_TAKE_LEFT)};

const pf_policy_kind pf_policy_c64 = {
    .name = "c64",
    .help = "The 1985 robot: picks a wire at random, walks to it and fires.",
    .game = "transfer",
    .version = 1,
    .parameters = {c64_parameters, PF_COUNT(c64_parameters)},
    .memory_size = sizeof(pf_robot),
    .act = act_c64,
};

static const pf_option p90_parameters[] = {
    PF_SIDE_PARAMETER(PF_TAKE_BEST),
    {"rest", "steps that it rests after a shot", PF_OPTION_INT, PF_P90_REST_STEPS, 0,
     PF_MAX_PLAY_STEPS},
};

const pf_policy_kind pf_policy_p90 = {
    .name = "p90",
    .help =
        "The 1990 robot: fires at splitters, generators, plain wires and joiners, in that order.",
    .game = "transfer",
    .version = 1,
    .parameters = {p90_parameters, PF_COUNT(p90_parameters)},
    .memory_size = sizeof(pf_robot),
    .act = act_p90,
};
