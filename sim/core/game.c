#include "sim/core/game.h"

#include <inttypes.h>

#include "sim/core/text.h"

const char *pf_game_action_name(const pf_game *game, uint16_t action, char room[PF_NAME_SIZE]) {
    if (action < game->minimal_actions)
        return game->actions[action].name;
    game->name_action(action, room);
    return room;
}

pf_status pf_game_find_action(const pf_game *game, const char *name, uint16_t *action,
                              pf_error *error) {
    char room[PF_NAME_SIZE];
    for (uint16_t i = 0; i < game->action_count; i++) {
        if (strcmp(pf_game_action_name(game, i, room), name) == 0) {
            *action = i;
            return PF_OK;
        }
    }
    pf_guess guess = {.given = name};
    for (uint16_t i = 0; i < game->action_count; i++)
        pf_guess_offer(&guess, pf_game_action_name(game, i, room));
    return pf_guess_fail(&guess, "action", "action", error);
}

pf_status pf_game_check_action(const pf_game *game, int64_t action, pf_error *error) {
    if (action >= 0 && action < game->action_count)
        return PF_OK;
    return PF_FAIL(error, PF_INVALID, "action",
                   "unknown action %" PRId64 "; %s has actions 0 to %d", action, game->name,
                   game->action_count - 1);
}

uint64_t pf_game_hash(const pf_game *game, const void *state) {
    pf_hasher hasher;
    pf_hasher_start(&hasher);
    game->hash(state, &hasher);
    return pf_hasher_finish(&hasher);
}
