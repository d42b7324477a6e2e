// People at the keyboard, playing an episode.
#pragma once

#include "clients/cli/play/keymap.h"
#include "clients/cli/play/remote_episode.h"

// Takes over the terminal until the episode ends or they quit, and then gives it back.
// `greeting` is shown while an invited player has yet to join.
pf_status pf_play_loop_run(pf_remote_episode *episode, const pf_keymap *keymap,
                           const char *greeting, pf_error *error);
