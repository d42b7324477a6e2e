// The VIC-20's paddle: a knob, a fire button, and the actions that work them.
#pragma once

#include "sim/core/game.h"
#include "sim/paddles/charset.h"
#include "sim/views/vic.h"

// The live arc of a knob whose actions begin at `first`, as a control. It keeps the middle of a bat
// under the pointer: one of `length` cells that moves over `span` cells, from the pixel `edge` on.
#define PF_PADDLE_CONTROL(name, vertical, first, edge, cell_px, length, span)                      \
    {                                                                                              \
        name, vertical, PF_KNOB_LIVE_TO - PF_KNOB_LIVE_FROM + 1, (first) + PF_KNOB_LIVE_FROM,      \
            (first) + PF_KNOB_POSITIONS + PF_KNOB_LIVE_FROM,                                       \
            (edge) + ((length) + 1) * (cell_px) / 2,                                               \
            (edge) + ((length) + 1 + 2 * (span)) * (cell_px) / 2                                   \
    }

// A paddle as a game finds it.
static inline pf_paddle pf_paddle_start(const pf_scale *scale) {
    return (pf_paddle){.knob = PF_KNOB_START, .cell = scale->cell_at[PF_KNOB_START]};
}

// Names an action from PF_PADDLE_KNOB on: "knob_128" or "knob_128_fire".
void pf_paddle_name_action(uint16_t action, char name[PF_NAME_SIZE]);

// Adds a paddle to a state's hash.
void pf_paddle_hash(const pf_paddle *paddle, pf_hasher *hasher);

// Writes the fields `paddles` and `registers` for one paddle, or the left and the right.
void pf_paddle_write(const pf_paddle *paddles, int count, pf_json *json);
