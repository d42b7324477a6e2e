// A prepared setup from a few words, for tests and benchmarks.
#pragma once

#include "sim/core/setup.h"

// Reads "key=value,key=value", or "" for the defaults.
pf_status options_from_words(const pf_game *game, const char *words, pf_options *options,
                             pf_error *error);

// `options` is as above; a seat is a policy or "me", and NULL stands for the
// game's default policy.
pf_status setup_from_words(pf_setup *setup, const char *game, const char *options,
                           const char *seat0, const char *seat1, pf_error *error);
