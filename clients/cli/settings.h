// The flags by which commands take a game's options.
#pragma once

#include "clients/cli/command.h"
#include "sim/core/game.h"

// --set KEY=VALUE, --options FILE and --rules N.
extern const pf_flag pf_settings_flags[];

// Finds the game and reads its options: the defaults, then the file, then each --set.
pf_status pf_settings_read(const pf_args *args, const char *name, const pf_game **game,
                           pf_options *options, pf_error *error);
