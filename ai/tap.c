// The policy `tap`. With `idle` and `random`, it shows what a game gives away for nothing.
#include "sim/core/policy.h"

static uint16_t act(const pf_turn *turn) {
    const pf_game *game = turn->policy->game;
    bool *pressed = turn->memory;
    *pressed = !*pressed;
    for (uint16_t action = 0; *pressed && action < game->minimal_actions; action++)
        if (strcmp(game->actions[action].name, "fire") == 0)
            return action;
    return 0;
}

const pf_policy_kind pf_policy_tap = {
    .name = "tap",
    .help = "Presses and releases fire by turns, or is idle in a game that has no such action.",
    .version = 1,
    .memory_size = sizeof(bool),
    .act = act,
};
