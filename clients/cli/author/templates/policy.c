// NEW_NAME: a policy for NEW_GAME. It picks a legal action at random, and keeps to it for a while.
#include <playfield.h>
#include <sim/views/pong.h>

// Set as in --policy NEW_NAME:hold=20.
enum { HOLD };
static const pf_option parameters[] = {
    [HOLD] = {"hold", "how many moves it keeps to an action", PF_OPTION_INT, 8, 1, 1000},
};

// What it remembers within an episode. This starts as zeros, and may hold no pointers.
typedef struct {
    uint16_t action, moves_left;
} memory;

static uint16_t act(const pf_turn *turn) {
    const pf_pong_view *view = turn->view; // all that the seat `turn->seat` may know
    const pf_game *game = turn->policy->game;
    memory *plan = turn->memory;

    uint64_t legal = game->legal ? game->legal(view, turn->seat) : UINT64_MAX;
    while (!plan->moves_left || !(legal >> plan->action & 1)) {
        plan->action = (uint16_t)pf_rng_below(turn->rng, game->minimal_actions);
        plan->moves_left = (uint16_t)turn->policy->parameters.values[HOLD];
    }
    plan->moves_left--;
    return plan->action; // `playfield games NEW_GAME` lists the actions
}

static const pf_policy_kind policy = {
    .name = "NEW_NAME",
    .help = "Keeps to a random action for a while.",
    .game = "NEW_GAME",
    .rules = PF_RULES(1),
    .version = 1, // raise it when the play changes, since score tables record it
    .parameters = {parameters, PF_COUNT(parameters)},
    .memory_size = sizeof(memory),
    .act = act,
};

PF_PLUGIN(PF_POLICIES(&policy));
