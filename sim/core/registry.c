#include "sim/core/registry.h"

#include "sim/core/text.h"
#include "sim/game_entries.h"

#define DECLARE(name) extern const pf_game pf_game_##name;
PF_ENTRIES(DECLARE)

#define LIST(name) &pf_game_##name,
static const pf_game *const games[] = {PF_ENTRIES(LIST) NULL};

size_t pf_registry_count(void) {
    return PF_COUNT(games) - 1;
}

const pf_game *pf_registry_at(size_t index) {
    return index < PF_COUNT(games) ? games[index] : NULL;
}

static pf_status find_rules(const pf_game *newest, int rules, const pf_game **game,
                            pf_error *error) {
    for (*game = newest; *game; *game = (*game)->previous)
        if (rules == 0 || (*game)->rules == rules)
            return PF_OK;
    return PF_FAIL(error, PF_INVALID, "rules", "%s has no rules version %d; the newest is %d",
                   newest->name, rules, newest->rules);
}

pf_status pf_registry_find(const char *name, int rules, const pf_game **game, pf_error *error) {
    for (size_t i = 0; games[i]; i++)
        if (strcmp(games[i]->name, name) == 0)
            return find_rules(games[i], rules, game, error);
    pf_guess guess = {.given = name};
    for (size_t i = 0; games[i]; i++)
        pf_guess_offer(&guess, games[i]->name);
    return pf_guess_fail(&guess, "game", "game", error);
}
