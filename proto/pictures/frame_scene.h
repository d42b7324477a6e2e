// A game's frame as a scene, which shows the same picture here and on a real machine.
#pragma once

#include "sim/core/buffer.h"
#include "sim/core/game.h"

// Appends the scene of a view, as JSON.
pf_status pf_frame_scene_write(const pf_game *game, const void *view, pf_buffer *out,
                               pf_error *error);
