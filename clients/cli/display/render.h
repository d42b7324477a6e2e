// `playfield replay render`: one step of a replay as a PNG, or a range as a GIF, PNGs or video.
#pragma once

#include "clients/cli/command.h"
#include "sim/core/replay.h"

// The flags that it adds to `replay`'s own --output and --step.
extern const pf_flag pf_render_flags[];

// Checks the replay, and writes what the flags ask for.
pf_status pf_replay_render(const pf_replay *replay, const pf_args *args, pf_error *error);
