#include "sim/core/policy.h"

#include <stdio.h>

#include "sim/core/catalogue.h"
#include "sim/core/text.h"

enum { MAX_SPEC = 256, MAX_LOCAL_SPEC = 4096 };

static uint16_t act_at_random(const pf_turn *turn) {
    const pf_game *game = turn->policy->game;
    if (!game->legal)
        return (uint16_t)pf_rng_below(turn->rng, game->minimal_actions);
    uint64_t legal = game->legal(turn->view, turn->seat);
    for (uint32_t skip = pf_rng_below(turn->rng, (uint32_t)__builtin_popcountll(legal)); skip;
         skip--)
        legal &= legal - 1;
    return (uint16_t)__builtin_ctzll(legal);
}

const pf_policy_kind pf_policy_random = {
    .name = "random",
    .help = "Picks evenly among the legal actions.",
    .version = 1,
    .act = act_at_random,
};

static uint16_t act_idly(const pf_turn *turn) {
    (void)turn;
    return 0;
}

const pf_policy_kind pf_policy_idle = {
    .name = "idle",
    .help = "Always plays action 0.",
    .version = 1,
    .act = act_idly,
};

bool pf_policy_plays(const pf_policy_kind *kind, const pf_game *game) {
    return (!kind->game || strcmp(kind->game, game->name) == 0) &&
           (!kind->rules || (game->rules <= PF_MAX_RULES && kind->rules & PF_RULES(game->rules)));
}

// Entry `index` of all the lists in turn, whatever it plays.
static const pf_policy_kind *listed_at(const pf_game *game, const pf_policy_kind *const *more,
                                       size_t index) {
    static const pf_policy_kind *const common[] = {&pf_policy_random, &pf_policy_idle, NULL};
    const pf_policy_kind *const *lists[] = {common, game->opponents, more};
    for (size_t i = 0; i < PF_COUNT(lists); i++)
        for (const pf_policy_kind *const *kind = lists[i]; kind && *kind; kind++)
            if (index-- == 0)
                return *kind;
    return pf_catalogue_policy(index);
}

// The first entry that has this name and plays the game; or the number of entries.
static size_t first_named(const pf_game *game, const pf_policy_kind *const *more,
                          const char *name) {
    const pf_policy_kind *kind;
    size_t at = 0;
    while ((kind = listed_at(game, more, at)) &&
           (strcmp(kind->name, name) != 0 || !pf_policy_plays(kind, game)))
        at++;
    return at;
}

const pf_policy_kind *pf_policy_at(const pf_game *game, const pf_policy_kind *const *more,
                                   size_t index) {
    const pf_policy_kind *kind;
    for (size_t at = 0; (kind = listed_at(game, more, at)); at++)
        if (pf_policy_plays(kind, game) && first_named(game, more, kind->name) == at &&
            index-- == 0)
            break;
    return kind;
}

static pf_status find_kind(const pf_game *game, const pf_policy_kind *const *more, const char *name,
                           const pf_policy_kind **kind, pf_error *error) {
    if ((*kind = listed_at(game, more, first_named(game, more, name))))
        return PF_OK;
    pf_guess guess = {.given = name};
    for (size_t i = 0; (*kind = pf_policy_at(game, more, i)); i++)
        pf_guess_offer(&guess, (*kind)->name);
    char what[2 * PF_NAME_SIZE];
    snprintf(what, sizeof what, "%s policy", game->name);
    return pf_guess_fail(&guess, what, "policy", error);
}

// Reads "key=value,key=value", cutting the text up as it goes.
static pf_status read_parameters(pf_policy *policy, char *text, pf_option_parser *parse,
                                 pf_error *error) {
    pf_option_list list = policy->kind->parameters;
    bool given[PF_MAX_OPTIONS] = {false};
    for (char *value; (value = strsep(&text, ","));) {
        const char *key = strsep(&value, "=");
        key += strspn(key, " ");
        if (!value)
            return PF_FAIL(error, PF_INVALID, NULL, "expected key=value, not '%s'", key);
        size_t index = 0;
        PF_TRY(pf_options_find(list, "parameter", key, &index, error));
        if (given[index])
            return PF_FAIL(error, PF_INVALID, NULL, "%s is given twice", key);
        given[index] = true;
        PF_TRY(parse(&list.items[index], value, &policy->parameters.values[index], error));
    }
    return PF_OK;
}

static pf_status parse_spec(pf_policy *policy, const pf_game *game,
                            const pf_policy_kind *const *more, const char *spec,
                            pf_option_parser *parse, pf_error *error) {
    char copy[MAX_LOCAL_SPEC];
    int room = parse == pf_option_parse ? MAX_SPEC : MAX_LOCAL_SPEC;
    if (snprintf(copy, sizeof copy, "%s", spec) >= room)
        return PF_FAIL(error, PF_INVALID, "policy", "a policy is at most %d bytes", room - 1);
    char *rest = copy;
    pf_policy made = {.game = game};
    PF_TRY(find_kind(game, more, strsep(&rest, ":"), &made.kind, error));
    made.parameters = pf_options_default(made.kind->parameters);
    pf_error cause;
    if (rest && read_parameters(&made, rest, parse, &cause) != PF_OK)
        return PF_FAIL(error, cause.status, "policy", "policy %s: %s", made.kind->name,
                       cause.message);
    *policy = made;
    return PF_OK;
}

pf_status pf_policy_parse(pf_policy *policy, const pf_game *game, const pf_policy_kind *const *more,
                          const char *spec, pf_error *error) {
    return parse_spec(policy, game, more, spec, pf_option_parse, error);
}

pf_status pf_policy_parse_local(pf_policy *policy, const pf_game *game, const char *spec,
                                pf_error *error) {
    return parse_spec(policy, game, NULL, spec, pf_option_parse_local, error);
}

void pf_policy_print(const pf_policy *policy, pf_buffer *out) {
    pf_options defaults = pf_options_default(policy->kind->parameters);
    pf_buffer_puts(out, policy->kind->name);
    if (memcmp(&defaults, &policy->parameters, sizeof defaults) != 0) {
        pf_buffer_putc(out, ':');
        pf_options_print(policy->kind->parameters, &policy->parameters, out);
    }
}
