// The actions of `playfield replay`. `args->words[1]` is what they act on.
#pragma once

#include "clients/cli/records/source.h"
#include "clients/cli/table.h"

// The inquiry comes started, and is freed afterwards.
typedef pf_status pf_replay_action(const pf_args *args, pf_format format, pf_inquiry *inquiry,
                                   pf_error *error);

pf_replay_action pf_action_list, pf_action_show, pf_action_export, pf_action_verify;
pf_replay_action pf_action_import;

// Loads the replay that a word names: a stored one if it is all digits, else a file. For a stored
// one, the inquiry is left with replay.get's result.
pf_status pf_action_load(const pf_args *args, pf_inquiry *inquiry, pf_replay *replay,
                         pf_error *error);
