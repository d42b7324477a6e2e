// Reads seats, observations and the settings of an episode.
#include "proto/env_config.h"

#include <sodium.h>

#include "proto/game.h"
#include "sim/core/setup.h"

const pf_field pf_env_config_fields[] = {
    {"seats", PF_FIELD_ARRAY,
     "Who plays each seat: \"me\", a policy, or \"open\" for another client. By default the first "
     "is \"me\", and the rest are the game's default policy."},
    {"observe", PF_FIELD_ANY,
     "An observation's name, or a list of them: state, vector, text, rgb, gray, mask, hash."},
    {"repeat", PF_FIELD_INT, "The steps that each action is held for.", .min = 1,
     .max = PF_MAX_REPEAT},
    {"sticky", PF_FIELD_NUMBER, "The chance, on each tick, that a seat repeats its last action.",
     .min = 0, .max = 1},
    {"max_steps", PF_FIELD_INT, "The tick at which an episode is truncated.", .min = 1,
     .max = UINT32_MAX},
    {"record", PF_FIELD_BOOL, "Whether episodes are stored as replays."},
    {"player", PF_FIELD_STRING, "The name to store them under; a token fixes it."},
    {"idle_ms", PF_FIELD_INT, "How long it outlives the last connection that used it.", .min = 0,
     .max = PF_MAX_IDLE_MS},
    {0},
};

pf_status pf_env_config_init(pf_env_config *config, const pf_game *game, const pf_options *options,
                             pf_error *error) {
    *config = (pf_env_config){.kinds = 1U << PF_OBSERVE_STATE, .idle_ms = PF_DEFAULT_IDLE_MS};
    PF_TRY(pf_blame(pf_setup_init(&config->setup, game, options, error), "options", error));
    for (int seat = 1; seat < config->setup.terms.seats; seat++)
        PF_TRY(pf_setup_seat(&config->setup, seat, NULL, error));
    return PF_OK;
}

static pf_status read_seats(pf_env_config *config, const cJSON *list, pf_error *error) {
    pf_setup *setup = &config->setup;
    int seats = setup->terms.seats, given = cJSON_GetArraySize(list);
    if (given == 0 || given > seats)
        return PF_FAIL(error, PF_INVALID, "seats", "%s has %d seat%s here, but 'seats' lists %d",
                       setup->game->name, seats, seats == 1 ? "" : "s", given);
    const cJSON *item = list->child;
    for (int seat = 0; seat < seats; seat++, item = item ? item->next : NULL) {
        const char *who = NULL;
        if (item && !cJSON_IsNull(item) && pf_read_string(item, "seats", &who, NULL) != PF_OK)
            return pf_field_fail(item, "seats", "a list of \"me\", \"open\" or policies", error);
        bool open = who && strcmp(who, "open") == 0;
        config->open |= (unsigned)open << seat;
        if (open || (who && strcmp(who, "me") == 0))
            setup->policies[seat] = (pf_policy){0};
        else
            PF_TRY(pf_blame(pf_setup_seat(setup, seat, who, error), "seats", error));
    }
    return PF_OK;
}

static pf_status add_kind(const cJSON *name, unsigned *kinds, pf_error *error) {
    if (!cJSON_IsString(name))
        return pf_field_fail(name, "observe", "an observation's name, or a list of them", error);
    pf_observation kind = 0;
    PF_TRY(pf_observe_find(name->valuestring, &kind, error));
    *kinds |= 1U << kind;
    return PF_OK;
}

pf_status pf_read_kinds(const cJSON *params, unsigned *kinds, pf_error *error) {
    const cJSON *observe = pf_get(params, "observe"), *name;
    if (!observe)
        return PF_OK;
    unsigned read = 0;
    if (cJSON_IsArray(observe)) {
        cJSON_ArrayForEach (name, observe)
            PF_TRY(add_kind(name, &read, error));
    } else {
        PF_TRY(add_kind(observe, &read, error));
    }
    *kinds = read;
    return PF_OK;
}

pf_status pf_env_config_read(pf_env_config *config, const cJSON *params, pf_error *error) {
    pf_setup *setup = &config->setup;
    if (pf_get(params, "seats"))
        PF_TRY(read_seats(config, pf_get(params, "seats"), error));
    PF_TRY(pf_read_kinds(params, &config->kinds, error));
    if (pf_get(params, "sticky"))
        PF_TRY(pf_setup_set_sticky(setup, pf_get_number(params, "sticky", 0), error));
    setup->repeat = (uint32_t)pf_get_int(params, "repeat", setup->repeat);
    setup->max_steps = (uint32_t)pf_get_int(params, "max_steps", setup->max_steps);
    setup->prepared = 0;
    config->record = pf_get_bool(params, "record", config->record);
    config->idle_ms = (uint32_t)pf_get_int(params, "idle_ms", config->idle_ms);
    if (config->record && setup->max_steps > PF_MAX_RECORDED_TICKS)
        return PF_FAIL(error, PF_LIMIT, "max_steps",
                       "a recorded episode has at most %d ticks (recorded_ticks), and this one may "
                       "have %u: lower 'max_steps', or set 'record' to false",
                       PF_MAX_RECORDED_TICKS, setup->max_steps);
    return PF_OK;
}

uint64_t pf_seed_or_random(const cJSON *params) {
    uint64_t seed = 0;
    if (!pf_get(params, "seed"))
        randombytes_buf(&seed, sizeof seed);
    return pf_get_seed(params, "seed", seed);
}
