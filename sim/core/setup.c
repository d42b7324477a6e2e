#include "sim/core/setup.h"

#include "sim/core/episode.h"

enum { HOLDS_OPTIONS = 1U << PF_MAX_SEATS }; // in `prepared`

static void release_assets(pf_option_list list, const pf_options *options) {
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i].type == PF_OPTION_ASSET)
            pf_asset_release(pf_asset_get(options->values[i]));
}

static pf_status hold_assets(pf_option_list list, const pf_options *options, pf_error *error) {
    for (size_t i = 0; i < list.count; i++) {
        const pf_option *option = &list.items[i];
        if (option->type != PF_OPTION_ASSET || !options->values[i])
            continue;
        const pf_asset *asset = pf_asset_hold(options->values[i]);
        if (!asset || asset->type != option->asset) {
            pf_asset_release(asset);
            release_assets((pf_option_list){list.items, i}, options);
            return PF_FAIL(error, PF_NOT_FOUND, option->name, "%s is not a %s that is loaded",
                           option->name, option->asset->name);
        }
    }
    return PF_OK;
}

pf_status pf_setup_init(pf_setup *setup, const pf_game *game, const pf_options *options,
                        pf_error *error) {
    *setup = (pf_setup){
        .game = game,
        .options = options ? *options : pf_options_default(game->options),
        .terms = game->terms,
        .repeat = 1,
    };
    PF_TRY(hold_assets(game->options, &setup->options, error));
    pf_status status =
        game->configure ? game->configure(&setup->options, &setup->terms, error) : PF_OK;
    release_assets(game->options, &setup->options);
    PF_TRY(status);
    if (setup->terms.seats < 1 || setup->terms.seats > PF_MAX_SEATS)
        return PF_FAIL(error, PF_INVALID, "game", "%s has %d seats; a game has from 1 to %d",
                       game->name, setup->terms.seats, PF_MAX_SEATS);
    setup->max_steps = setup->terms.max_steps;
    return PF_OK;
}

pf_status pf_setup_seat(pf_setup *setup, int seat, const char *spec, pf_error *error) {
    int seats = setup->terms.seats;
    if (seat < 0 || seat >= seats)
        return PF_FAIL(error, PF_INVALID, "policy",
                       "%s has %d seat%s here, and takes a policy for each", setup->game->name,
                       seats, seats == 1 ? "" : "s");
    return pf_policy_parse(&setup->policies[seat], setup->game, NULL,
                           spec ? spec : setup->terms.policy, error);
}

pf_status pf_setup_set_sticky(pf_setup *setup, double chance, pf_error *error) {
    if (!(chance >= 0 && chance <= 1))
        return PF_FAIL(error, PF_INVALID, "sticky", "sticky must be from 0 to 1, not %g", chance);
    setup->sticky = (uint64_t)(chance * 0x1p32);
    return PF_OK;
}

bool pf_setup_is_slow(const pf_setup *setup) {
    for (int seat = 0; seat < setup->terms.seats; seat++)
        if (setup->policies[seat].kind && setup->policies[seat].kind->slow)
            return true;
    return false;
}

static size_t whole_words(size_t size) {
    return (size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
}

static pf_status prepare_policy(pf_setup *setup, int seat, pf_error *error) {
    pf_policy *policy = &setup->policies[seat];
    const pf_policy_kind *kind = policy->kind;
    policy->table = NULL;
    PF_TRY(hold_assets(kind->parameters, &policy->parameters, error));
    pf_status status = kind->prepare ? kind->prepare(policy, &setup->options, seat, error) : PF_OK;
    if (status != PF_OK)
        release_assets(kind->parameters, &policy->parameters);
    return status;
}

pf_status pf_setup_prepare(pf_setup *setup, pf_error *error) {
    setup->held = 0;
    setup->prepared = 0;
    if (setup->repeat < 1 || setup->repeat > PF_MAX_REPEAT)
        return PF_FAIL(error, PF_INVALID, "repeat", "repeat must be from 1 to %d", PF_MAX_REPEAT);
    if (setup->max_steps < 1)
        return PF_FAIL(error, PF_INVALID, "max_steps", "max_steps must be at least 1");

    PF_TRY(hold_assets(setup->game->options, &setup->options, error));
    setup->prepared = HOLDS_OPTIONS;
    size_t size = whole_words(setup->game->state_size);
    for (int seat = 0; seat < setup->terms.seats; seat++) {
        pf_policy *policy = &setup->policies[seat];
        setup->memory_at[seat] = size;
        if (!policy->kind) {
            setup->held |= 1U << seat;
            continue;
        }
        size += whole_words(policy->kind->memory_size);
        pf_status status = prepare_policy(setup, seat, error);
        if (status != PF_OK) {
            pf_setup_release(setup);
            return status;
        }
        setup->prepared |= 1U << seat;
    }
    setup->episode_size = sizeof(pf_episode) + size;
    return PF_OK;
}

void pf_setup_release(pf_setup *setup) {
    for (int seat = 0; seat < PF_MAX_SEATS; seat++) {
        const pf_policy *policy = &setup->policies[seat];
        if (!(setup->prepared >> seat & 1))
            continue;
        if (policy->kind->release && policy->table)
            policy->kind->release(policy->table);
        release_assets(policy->kind->parameters, &policy->parameters);
    }
    if (setup->prepared & HOLDS_OPTIONS)
        release_assets(setup->game->options, &setup->options);
    setup->prepared = 0;
}
