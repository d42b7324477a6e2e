// People at the keyboard, playing a bout.
#pragma once

#include "clients/cli/play/bout.h"
#include "clients/cli/play/keymap.h"

// Takes over the terminal until the bout ends or they quit, and then gives it back.
pf_status pf_sitting_play(pf_bout *bout, const pf_keymap *keymap, pf_error *error);
