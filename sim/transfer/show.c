#include "sim/transfer/show.h"

#include "sim/transfer/draw.h"
#include "sim/transfer/duel.h"
#include "sim/transfer/observe.h"
#include "sim/views/ladder.h"

enum { CURSOR, CHOICE, SHOT, FOE_SHOT, CELL_TURNS, HURRY, TIME_UP, DEADLOCK, WIN, LOSE };

const pf_cue pf_duel_cues[PF_DUEL_CUES] = {
    [CURSOR] = {"cursor", PF_CUE_TICK},
    [CHOICE] = {"choice", PF_CUE_THUD},
    [SHOT] = {"shot", PF_CUE_SHOT},
    [FOE_SHOT] = {"foe_shot", PF_CUE_ZAP},
    [CELL_TURNS] = {"cell_turns", PF_CUE_BOUNCE},
    [HURRY] = {"hurry", PF_CUE_ALARM},
    [TIME_UP] = {"time_up", PF_CUE_SWEEP},
    [DEADLOCK] = {"deadlock", PF_CUE_MISS},
    [WIN] = {"win", PF_CUE_WIN},
    [LOSE] = {"lose", PF_CUE_LOSE},
};

enum { RUN_OUT_POSES = 20, RUN_OUT_FRAMES = 2, VERDICT_FRAMES = 60 };

static bool is_last_step(const pf_duel *duel) {
    return duel->phase == PF_PHASE_PLAY && duel->steps_left == 1;
}

static pf_cue_set hear_verdict(int winner, int seat) {
    return pf_cue_if(true, winner == PF_NOBODY ? DEADLOCK : winner == seat ? WIN : LOSE);
}

static pf_cue_set hear_cells(const pf_duel *was, const pf_duel *is) {
    return pf_cue_if(memcmp(was->cells, is->cells, sizeof is->cells) != 0, CELL_TURNS);
}

// A step that leaves the duel on the same board.
static pf_cue_set hear_step(const pf_duel *was, const pf_duel *is, int seat) {
    bool fired = is->shots[seat] < was->shots[seat];
    return pf_cue_if(was->phase != is->phase, CHOICE) | pf_cue_if(fired, SHOT) |
           pf_cue_if(!fired && is->cursors[seat] != was->cursors[seat], CURSOR) |
           pf_cue_if(is->shots[!seat] < was->shots[!seat], FOE_SHOT) | hear_cells(was, is) |
           pf_cue_if(is->steps_left == PF_DUEL_HURRY_STEPS, HURRY);
}

static int transfer_winner(const pf_duel *is) {
    return is->phase == PF_PHASE_OVER ? is->winner : PF_NOBODY;
}

pf_cue_set pf_transfer_hear(const void *before, const void *after, int seat) {
    const pf_duel *was = before, *is = after;
    if (is->phase != PF_PHASE_OVER && is->boards == was->boards)
        return hear_step(was, is, seat);
    return pf_cue_if(is_last_step(was), TIME_UP) | hear_verdict(transfer_winner(is), seat);
}

// After the duel for 999, the marauder's begins at once.
static int ladder_winner(const pf_ladder_view *was, const pf_ladder_view *is) {
    return is->ship.cleared != was->ship.cleared ? PF_PLAYER : transfer_winner(&is->duel);
}

pf_cue_set pf_ladder_hear(const void *before, const void *after, int seat) {
    const pf_ladder_view *was = before, *is = after;
    if (!was->ship.target)
        return is->ship.duels == was->ship.duels
                   ? pf_cue_if(is->cursor != was->cursor, CURSOR)
                   : pf_cue_if(true, is->duel.rules.bypass ? WIN : CHOICE);
    if (!is_last_step(&was->duel))
        return hear_step(&was->duel, &is->duel, seat);
    return pf_cue_if(true, TIME_UP) | hear_verdict(ladder_winner(was, is), seat);
}

// Plays a board's last step up to the run-out. `fired` has a bit for each seat that fires.
static pf_duel last_step(const pf_duel *was, unsigned fired) {
    pf_duel duel = *was;
    const uint16_t actions[2] = {fired & 1 ? PF_DUEL_FIRE : 0, fired & 2 ? PF_DUEL_FIRE : 0};
    duel.steps_left = 2; // so that the board does not end, and needs no generator
    pf_duel_step(&duel, actions, NULL);
    duel.steps_left = 0;
    return duel;
}

// Who fired on the last step. Where a new board has replaced the old one, the views keep only the
// verdict, and these are the fewest shots that lead to it.
static unsigned last_shots(const pf_duel *was, const pf_duel *is, int winner) {
    if (is->boards == was->boards)
        return (is->shots[0] < was->shots[0]) | (is->shots[1] < was->shots[1]) << 1;
    for (unsigned fired = 0; fired < 3; fired++) {
        pf_duel duel = last_step(was, fired);
        pf_duel_run(&duel, duel.rules.run_out_frames);
        if (pf_duel_leader(&duel) == winner)
            return fired;
    }
    return 3;
}

// `lingers` is whether the next view hides the verdict, so that a pose must show it.
static int end_board(const pf_duel *was, const pf_duel *is, int winner, bool lingers, int index,
                     pf_duel *pose, pf_cue_set *cues) {
    if (index >= RUN_OUT_POSES + lingers)
        return 0;
    int frames = was->rules.run_out_frames;
    pf_duel earlier = last_step(was, last_shots(was, is, winner));
    int run = (int)pf_max(index - 1, 0) * frames / RUN_OUT_POSES;
    pf_duel_run(&earlier, run);
    *pose = earlier;
    pf_duel_run(pose, index * frames / RUN_OUT_POSES - run);
    if (index < RUN_OUT_POSES) {
        *cues = index ? hear_cells(&earlier, pose) : pf_cue_if(true, TIME_UP);
        return RUN_OUT_FRAMES;
    }
    pose->phase = PF_PHASE_OVER;
    pose->winner = (uint8_t)winner;
    *cues = hear_verdict(winner, PF_PLAYER);
    return VERDICT_FRAMES;
}

static int pose_transfer(const void *before, const void *after, int index, void *pose,
                         pf_cue_set *cues) {
    if (!is_last_step(before))
        return 0;
    int winner = transfer_winner(after);
    return end_board(before, after, winner, winner == PF_NOBODY, index, pose, cues);
}

static int pose_ladder(const void *before, const void *after, int index, void *pose,
                       pf_cue_set *cues) {
    const pf_ladder_view *was = before, *is = after;
    if (!is_last_step(&was->duel))
        return 0;
    return end_board(&was->duel, &is->duel, ladder_winner(was, is), true, index, pose, cues);
}

const pf_animation pf_transfer_animation = {sizeof(pf_duel), pose_transfer, pf_duel_draw,
                                            pf_duel_write_text};
const pf_animation pf_ladder_animation = {sizeof(pf_duel), pose_ladder, pf_duel_draw,
                                          pf_duel_write_text};
