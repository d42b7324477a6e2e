// Plans a board's shots against a model of the foe, follows the plan, and plans again when the foe
// does something else. It learns which model fits by watching the foe's cursor.
#include "ai/transfer/planner.h"

#include "ai/transfer/late.h"
#include "ai/transfer/search.h"

enum { SIMULATIONS = PF_PARAMETER_SIDE + 1 };

// Against a stranger, a plan is revised this often, and after each of its shots, with this share of
// the budget.
enum { REVISION_STEPS = 16, REVISION_SHARE = 8 };

// The foes that it can predict, in the order in which it suspects them. Any other is a stranger,
// and is credited with saving its shots.
enum { AS_P90, AS_LATE, STRANGER };
static const pf_duel_habit models[] = {
    [AS_P90] = {PF_HABIT_P90, .rest = PF_P90_REST_STEPS, .margin = PF_MAX_PLAY_STEPS},
    [AS_LATE] = {PF_HABIT_P90, .pace = PF_LATE_PACE_STEPS, .margin = PF_LATE_MARGIN_STEPS},
    [STRANGER] = {PF_HABIT_P90, .pace = PF_LATE_PACE_STEPS, .margin = PF_LATE_MARGIN_STEPS},
};

// Where a seat stands after a move.
typedef struct {
    int16_t cursor, shots;
} stance;

typedef struct {
    pf_schedule plan;
    uint32_t board;                 // that the plan is for
    pf_robot shadows[STRANGER];     // each model's memory, as it plays along
    stance foretold[STRANGER];      // where each has put the foe
    stance own;                     // where the planner has put itself
    uint8_t refuted;                // a bit for each model that the foe has strayed from
    uint8_t model, side, foe_shots; // what the plan assumes
} mind;

_Static_assert(sizeof(mind) <= PF_PLANNER_MEMORY, "the planner's memory has outgrown its bound");

static stance stance_after(const pf_duel *duel, int seat, uint16_t action) {
    stance next = {duel->cursors[seat], duel->shots[seat]};
    if (action == PF_DUEL_UP)
        next.cursor = (int16_t)pf_duel_row_above(next.cursor, duel->rules.wires);
    else if (action == PF_DUEL_DOWN)
        next.cursor = (int16_t)pf_duel_row_below(next.cursor, duel->rules.wires);
    else if (action == PF_DUEL_FIRE && pf_duel_can_fire(duel, seat))
        next = (stance){PF_PARKED, next.shots - 1};
    return next;
}

static bool stands_so(const pf_duel *duel, int seat, stance expected) {
    return duel->cursors[seat] == expected.cursor && duel->shots[seat] == expected.shots;
}

static void plan(mind *self, const pf_turn *turn, const pf_duel *duel, int simulations) {
    static const pf_robot fresh = {0};
    self->model = __builtin_ctz(~self->refuted);
    self->board = duel->boards;
    self->side = pf_duel_side(duel, turn->seat);
    self->foe_shots = duel->shots[!turn->seat];
    self->own = stance_after(duel, turn->seat, PF_DUEL_NOOP);
    pf_search search = {duel, turn->seat, &models[self->model],
                        self->model == STRANGER ? &fresh : &self->shadows[self->model]};
    pf_search_improve(&search, &self->plan, simulations, turn->rng);
}

// Plans from each side, and takes the better.
static uint16_t choose(mind *self, const pf_turn *turn, int simulations) {
    mind minds[2] = {*self, *self};
    for (int side = PF_SIDE_LEFT; side <= PF_SIDE_RIGHT; side++) {
        pf_duel duel = *(const pf_duel *)turn->view;
        pf_duel_choose(&duel, side);
        minds[side].plan.count = 0;
        plan(&minds[side], turn, &duel, simulations);
    }
    bool right = minds[PF_SIDE_RIGHT].plan.lead > minds[PF_SIDE_LEFT].plan.lead;
    *self = minds[right];
    return right ? PF_DUEL_RIGHT : PF_DUEL_LEFT;
}

static void keep_plan_true(mind *self, const pf_turn *turn, int simulations) {
    const pf_duel *duel = turn->view;
    int seat = turn->seat;
    bool planned = self->board == duel->boards && self->side == pf_duel_side(duel, seat);
    if (planned && duel->steps_left < duel->rules.play_steps)
        for (int model = 0; model < STRANGER; model++)
            self->refuted |= !stands_so(duel, !seat, self->foretold[model]) << model;
    if (!planned)
        self->plan.count = 0;

    if (!planned || self->model != __builtin_ctz(~self->refuted))
        plan(self, turn, duel, simulations);
    else if (!stands_so(duel, seat, self->own) ||
             (self->model == STRANGER &&
              (self->foe_shots != duel->shots[!seat] || duel->steps_left % REVISION_STEPS == 0)))
        plan(self, turn, duel, simulations / REVISION_SHARE);
}

static uint16_t act(const pf_turn *turn) {
    const pf_duel *duel = turn->view;
    const int32_t *values = turn->policy->parameters.values;
    mind *self = turn->memory;
    if (duel->phase == PF_PHASE_CHOICE) {
        bool searches = values[PF_PARAMETER_SIDE] == PF_TAKE_BEST && !duel->rules.bypass;
        return searches ? choose(self, turn, values[SIMULATIONS]) : pf_robot_choose(turn);
    }
    keep_plan_true(self, turn, values[SIMULATIONS]);

    int foe = !turn->seat;
    uint16_t as_p90 = pf_robot_p90(&self->shadows[AS_P90], duel, foe, models[AS_P90].rest);
    uint16_t as_late = pf_late_move(&self->shadows[AS_LATE], duel, foe, models[AS_LATE].pace,
                                    models[AS_LATE].margin);
    self->foretold[AS_P90] = stance_after(duel, foe, as_p90);
    self->foretold[AS_LATE] = stance_after(duel, foe, as_late);

    uint16_t action = pf_schedule_follow(&self->plan, duel, turn->seat);
    self->own = stance_after(duel, turn->seat, action);
    return action;
}

static const pf_option parameters[] = {
    {"side", "the side that it takes in seat 0; best is the one with the better plan",
     PF_OPTION_CHOICE, PF_TAKE_BEST, .choices = pf_robot_sides},
    {"simulations", "boards that it plays out for each plan", PF_OPTION_INT, 2048, 32, 1 << 16},
};

const pf_policy_kind pf_policy_planner = {
    .name = "planner",
    .help = "Searches over side, wires and timing, against a model of the foe that it picks by "
            "watching.",
    .game = "transfer",
    .version = 1,
    .parameters = {parameters, PF_COUNT(parameters)},
    .memory_size = sizeof(mind),
    .slow = true,
    .act = act,
};
