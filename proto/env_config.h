// The parameters that say how a game is to be played, which env.* and vec.* share.
#pragma once

#include "proto/fields.h"
#include "sim/core/observe.h"

enum { PF_MAX_IDLE_MS = 3600 * 1000, PF_DEFAULT_IDLE_MS = 60 * 1000 };

// `seats`, `observe`, `repeat`, `sticky`, `max_steps`, `record`, `player` and `idle_ms`.
extern const pf_field pf_env_config_fields[];

// The caller fills in the defaults, and pf_env_config_read changes what the parameters name.
typedef struct {
    pf_setup setup; // never prepared
    unsigned open;  // a bit for each held seat that another client is to join
    unsigned kinds; // a bit for each pf_observation
    bool record;
    uint32_t idle_ms;
} pf_env_config;

// A config for a game in which the caller has seat 0, and the default policy any other.
pf_status pf_env_config_init(pf_env_config *config, const pf_game *game, const pf_options *options,
                             pf_error *error);

// Reads pf_env_config_fields, but for `player`. Any thread may call it.
pf_status pf_env_config_read(pf_env_config *config, const cJSON *params, pf_error *error);

// Reads `observe`, a name or a list of names. `*kinds` stays as it is if that is absent.
pf_status pf_read_kinds(const cJSON *params, unsigned *kinds, pf_error *error);

// The parameter `seed`, or else one from the operating system.
uint64_t pf_seed_or_random(const cJSON *params);
