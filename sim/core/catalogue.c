#include "sim/core/catalogue.h"

static const pf_game *_Atomic added_games[PF_MAX_PLUGIN_GAMES];
static const pf_policy_kind *_Atomic added_policies[PF_MAX_PLUGIN_POLICIES];

const pf_game *pf_catalogue_game(size_t index) {
    for (const pf_game *const *game = pf_builtin_games; *game; game++)
        if (index-- == 0)
            return *game;
    return index < PF_MAX_PLUGIN_GAMES ? added_games[index] : NULL;
}

const pf_policy_kind *pf_catalogue_policy(size_t index) {
    for (const pf_policy_kind *const *kind = pf_builtin_policies; *kind; kind++)
        if (index-- == 0)
            return *kind;
    return index < PF_MAX_PLUGIN_POLICIES ? added_policies[index] : NULL;
}

pf_status pf_catalogue_add(const pf_game *const *games, const pf_policy_kind *const *policies,
                           pf_error *error) {
    static size_t game_count, policy_count;
    for (size_t i = 0; games[i]; i++)
        if (game_count + i == PF_MAX_PLUGIN_GAMES)
            return PF_FAIL(error, PF_LIMIT, NULL, "plugins may add at most %d games in all",
                           PF_MAX_PLUGIN_GAMES);
    for (size_t i = 0; policies[i]; i++)
        if (policy_count + i == PF_MAX_PLUGIN_POLICIES)
            return PF_FAIL(error, PF_LIMIT, NULL, "plugins may add at most %d policies in all",
                           PF_MAX_PLUGIN_POLICIES);
    // Policies go first, so that no reader meets a game without its default policy.
    while (*policies)
        added_policies[policy_count++] = *policies++;
    while (*games)
        added_games[game_count++] = *games++;
    return PF_OK;
}
