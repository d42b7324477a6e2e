// On each step it finds an equilibrium between both sides' plans from the position as it stands,
// and makes the move of a plan drawn from its own mixture. Among mixtures that are about as safe,
// it prefers one that punishes a careless foe.
#include "ai/transfer/mixed/mixed.h"

enum { ROUNDS = PF_PARAMETER_SIDE + 1 };

// Of each careless plan: its weight, and the changes that it tries on each step.
enum { SUSPECT_WEIGHT = 1, SUSPECT_TRIES = 5 };

int pf_mixed_notice(pf_mixed *self, const pf_duel *duel) {
    uint8_t shots = duel->shots[PF_PLAYER] + duel->shots[PF_ROBOT];
    bool new_board = self->board != duel->boards || self->side != duel->player_side;
    bool new_shot = self->shots != shots;
    if (new_board)
        *self = (pf_mixed){.board = duel->boards, .side = duel->player_side};
    self->shots = shots;
    return new_board ? PF_NEW_BOARD_PACE : new_shot ? PF_NEW_SHOT_PACE : 1;
}

// A foe that is not perfect is taken to fire as if no shot would answer it. Each of its plans
// wanders among those that are best for that.
static void suspect(pf_mixed *self, const pf_outlook sides[2], int seat, int tries,
                    pf_rivals *suspects, pf_rng *rng) {
    const pf_oracle *oracle = PF_SIMD_CHOOSE(pf_oracle, pf_simd_chosen());
    pf_rivals silence = {.weights = {1}};
    pf_reply careless = {&sides[!seat], &silence, 1};
    pf_rivals_set(&silence, 0, &sides[!seat], &sides[seat], sides[seat].marks);
    pf_reply_set_worths(&careless, 0.5);
    for (int i = 0; i < PF_POOL_PLANS; i++) {
        oracle->improve(&careless, &self->suspects[i], tries, rng);
        pf_rivals_set(suspects, i, &sides[seat], &sides[!seat],
                      pf_plan_course(&sides[!seat], self->suspects[i]).marks);
        suspects->weights[i] = SUSPECT_WEIGHT;
    }
}

static float think(pf_mixed *self, const pf_duel *duel, int seat, const pf_outlook sides[2],
                   int rounds, pf_rng *rng) {
    pf_rivals suspects = {0};
    int pace = pf_mixed_notice(self, duel);
    suspect(self, sides, seat, pace * SUSPECT_TRIES, &suspects, rng);
    pf_plan_game game = {sides, pf_duel_new_board_chance(duel, PF_PLAYER), &suspects, seat};
    return PF_SIMD_CHOOSE(pf_oracle, pf_simd_chosen())
        ->balance(&game, self->mixtures, pace * rounds, rng);
}

static uint16_t choose(const pf_turn *turn) {
    pf_mixed minds[2] = {0};
    float worths[2];
    for (int side = PF_SIDE_LEFT; side <= PF_SIDE_RIGHT; side++) {
        pf_duel duel = *(const pf_duel *)turn->view;
        pf_outlook sides[2];
        pf_duel_choose(&duel, side);
        pf_outlooks_make(sides, &duel);
        worths[side] = think(&minds[side], &duel, PF_PLAYER, sides,
                             turn->policy->parameters.values[ROUNDS], turn->rng);
    }
    bool right = worths[PF_SIDE_RIGHT] > worths[PF_SIDE_LEFT];
    *(pf_mixed *)turn->memory = minds[right];
    return right ? PF_DUEL_RIGHT : PF_DUEL_LEFT;
}

static uint16_t act(const pf_turn *turn) {
    const pf_duel *duel = turn->view;
    const int32_t *values = turn->policy->parameters.values;
    if (duel->phase == PF_PHASE_CHOICE)
        return values[PF_PARAMETER_SIDE] == PF_TAKE_BEST && !duel->rules.bypass
                   ? choose(turn)
                   : pf_robot_choose(turn);
    if (!pf_duel_is_closing(duel, turn->seat))
        return PF_DUEL_NOOP;
    pf_mixed *self = turn->memory;
    pf_outlook sides[2];
    pf_outlooks_make(sides, duel);
    think(self, duel, turn->seat, sides, values[ROUNDS], turn->rng);
    return pf_plan_move(&sides[turn->seat],
                        pf_mixture_draw(&self->mixtures[turn->seat], turn->rng));
}

static const pf_option parameters[] = {
    {"side", "the side that it takes in seat 0; best is the one that is worth more",
     PF_OPTION_CHOICE, PF_TAKE_BEST, .choices = pf_robot_sides},
    {"rounds", "the most replies that it looks for on each step", PF_OPTION_INT, PF_MIXED_ROUNDS, 1,
     256},
};

const pf_policy_kind pf_policy_mixed = {
    .name = "mixed",
    .help = "Draws each move from an equilibrium of firing plans, so that it is hard to exploit.",
    .game = "transfer",
    .version = 1,
    .parameters = {parameters, PF_COUNT(parameters)},
    .memory_size = sizeof(pf_mixed),
    .slow = true,
    .act = act,
};
