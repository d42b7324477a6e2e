// Plays sixteen firing scripts at once, from one position, against a model of the foe.
#pragma once

#include "ai/transfer/habit.h"
#include "sim/simd/level.h"
#include "sim/transfer/robots.h"

enum { PF_REHEARSAL_SCRIPTS = 16 };

// A side as it stands, in sets of rows.
typedef struct {
    pf_rows straight[PF_STAGES], above[PF_STAGES], below[PF_STAGES]; // outputs, by their inputs
    pf_rows generators[PF_STAGES], changers;
    pf_rows running, held;
    uint8_t power[PF_MAX_WIRES]; // of the outer points
} pf_rehearsed_side;

typedef struct pf_rehearsal pf_rehearsal;

// Fills in the leads.
typedef void pf_rehearser(pf_rehearsal *rehearsal);
PF_SIMD_DECLARE(pf_rehearser, pf_rehearse);

struct pf_rehearsal {
    pf_duel_rules rules;
    int step;                     // of play, from 0
    pf_rehearsed_side sides[2];   // the own, and the foe's
    pf_rows cells[PF_STAGES + 1]; // the own: now, and after each frame that is in the wires already
    bool foe_last;
    pf_duel_habit model;
    int foe_shots, foe_rest, foe_distance;
    pf_rows foe_target;

    pf_rehearser *play;
    pf_rows script[PF_MAX_PLAY_STEPS]
                  [PF_REHEARSAL_SCRIPTS]; // the wire fired on, if any; it must not be hot
    int16_t leads[PF_REHEARSAL_SCRIPTS];  // the own cells less the foe's, in the end
};

// Takes the position from a duel in play, with empty scripts. The model has PF_HABIT_P90, and `foe`
// is its memory.
void pf_rehearsal_init(pf_rehearsal *rehearsal, const pf_duel *duel, int seat,
                       const pf_duel_habit *model, const pf_robot *foe);
