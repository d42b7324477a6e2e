// The flags by which commands take a game's options.
#pragma once

#include "clients/cli/command.h"
#include "sim/core/policy.h"

// --set KEY=VALUE, --options FILE and --rules N.
extern const pf_flag pf_settings_flags[];

// Finds the game and reads its options: the defaults, then the file, then each --set.
pf_status pf_settings_read(const pf_args *args, const char *name, const pf_game **game,
                           pf_options *options, pf_error *error);

// Appends a policy as the daemon takes it: with any file that it names loaded, and given by hash.
pf_status pf_settings_policy(const pf_game *game, const char *spec, pf_buffer *out,
                             pf_error *error);

// The asset among a game's options and its policies' parameters that a sweep's key names, or NULL.
const pf_option *pf_settings_asset(const pf_game *game, const char *key);
