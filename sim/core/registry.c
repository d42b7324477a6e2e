#include "sim/core/registry.h"

#include "sim/core/catalogue.h"
#include "sim/core/text.h"

size_t pf_registry_count(void) {
    size_t count = 0;
    while (pf_catalogue_game(count))
        count++;
    return count;
}

const pf_game *pf_registry_at(size_t index) {
    return pf_catalogue_game(index);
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
    const pf_game *newest;
    for (size_t i = 0; (newest = pf_catalogue_game(i)); i++)
        if (strcmp(newest->name, name) == 0)
            return find_rules(newest, rules, game, error);
    pf_guess guess = {.given = name};
    for (size_t i = 0; (newest = pf_catalogue_game(i)); i++)
        pf_guess_offer(&guess, newest->name);
    return pf_guess_fail(&guess, "game", "game", error);
}
