// One position in every lane, and a script for each.
#define PF_SIMD_MAX_BYTES 32 // PF_REHEARSAL_SCRIPTS lanes

#include "ai/transfer/lanes/clock.h"
#include "ai/transfer/rehearsal.h"

PF_SIMD_INLINE stage spread_stage(const pf_rehearsed_side *side, int at) {
    return (stage){
        .straight = (rows)each(side->straight[at]),
        .above = (rows)each(side->above[at]),
        .below = (rows)each(side->below[at]),
        .bent = (rows)each(side->above[at] | side->below[at]),
        .generators = (rows)each(side->generators[at]),
        .changers = (rows)each(at == PF_STAGE_INNER ? side->changers : 0),
    };
}

// Plays a vector's worth of scripts, from `first` on.
PF_SIMD_INLINE void rehearse(pf_rehearsal *rehearsal, int first) {
    const pf_duel_habit policies[2] = {{PF_HABIT_IDLE}, rehearsal->model};
    unsigned beat_frames = beat_length(&rehearsal->rules);
    unsigned life = rehearsal->rules.shot_frames / beat_frames;

    // The clock starts at beat `life`, so that each live shot has its place in the history.
    board play;
    memset(play.fired, 0, life * sizeof play.fired[0]);
    for (int at = PF_PLAYER; at <= PF_ROBOT; at++) {
        const pf_rehearsed_side *side = &rehearsal->sides[at];
        seat *self = &play.seats[at];
        *self = (seat){
            .side = {spread_stage(side, PF_STAGE_OUTER), spread_stage(side, PF_STAGE_INNER)}};
        start_board(self, &policies[at]);
        self->running = (rows)each(side->running);
        self->fed = (rows)each(side->held);
        for (int wire = 0; wire < rehearsal->rules.wires; wire++) {
            if (!side->power[wire])
                continue;
            self->hot |= pf_row(wire);
            play.fired[side->power[wire] / beat_frames][at] |= pf_row(wire);
        }
    }
    play.robot_last = (rows)each(-rehearsal->foe_last);
    play.cells[0] = (rows)each(rehearsal->cells[DELAY_FRAMES]);
    play.cells[1] = (rows)each(rehearsal->cells[DELAY_FRAMES - beat_frames]);
    play.cells[2] = (rows)each(rehearsal->cells[0]);

    seat *foe = &play.seats[PF_ROBOT];
    foe->shots = each(rehearsal->foe_shots);
    foe->free_at = each(rehearsal->step + rehearsal->foe_rest);
    foe->among = (rows)each(rehearsal->foe_target);
    foe->downward = foe->among >> rehearsal->foe_distance;
    foe->upward = foe->among << rehearsal->foe_distance;

    counts leads = play_out(&play, rehearsal->rules, policies, &rehearsal->script[0][first],
                            rehearsal->step, life);
    memcpy(&rehearsal->leads[first], &leads, sizeof leads);
}

void PF_SIMD_NAME(pf_rehearse)(pf_rehearsal *rehearsal) {
    for (int first = 0; first < PF_REHEARSAL_SCRIPTS; first += PF_SIMD_LANES_16)
        rehearse(rehearsal, first);
}
