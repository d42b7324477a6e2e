#include "sim/machine/roll.h"

enum { PULL, SYMBOL_PASSES, REEL_STOPS, COIN, PAY, FREE_SPINS, WIN, LOSE };

const pf_cue pf_machine_cues[PF_MACHINE_CUES] = {
    [PULL] = {"pull", PF_CUE_SWEEP},
    [SYMBOL_PASSES] = {"symbol_passes", PF_CUE_TICK},
    [REEL_STOPS] = {"reel_stops", PF_CUE_THUD},
    [COIN] = {"coin", PF_CUE_BOUNCE},
    [PAY] = {"pay", PF_CUE_PICKUP},
    [FREE_SPINS] = {"free_spins", PF_CUE_WIN},
    [WIN] = {"win", PF_CUE_WIN},
    [LOSE] = {"lose", PF_CUE_LOSE},
};

// Reel 1 goes past FIRST_STEPS symbols, and each other past FURTHER_STEPS more than the last.
enum { FIRST_STEPS = 9, FURTHER_STEPS = 3, MOST_COINS = 20, COIN_FRAMES = 3 };

static int steps_of(int reel) {
    return FIRST_STEPS + reel * FURTHER_STEPS;
}

// The first stop that shows a window. The view does not say which of several it was.
static int stop_of(const pf_reel *reel, uint64_t window) {
    int stop = 0;
    while (stop < reel->stops - 1 && reel->windows[stop] != window)
        stop++;
    return stop;
}

// What passes a reel's window lies in a column: the new window at 0, then the strip that leads to
// it, and from `steps` down the old window.
static uint64_t face_at(const pf_reel *reel, int stop, uint64_t old, int steps, int place) {
    return place >= steps ? (uint64_t)pf_window_face(old, place - steps)
                          : reel->faces[(stop + place) % reel->stops];
}

static void turn_reel(const pf_design *design, int index, uint64_t from, int frame,
                      pf_machine_pose *pose) {
    const pf_reel *reel = &design->spins[PF_PAID].reels[index];
    int stop = stop_of(reel, pose->view.windows[index]), steps = steps_of(index);
    int top = steps - frame / PF_MACHINE_ROLL_FRAMES;
    if (top <= 0)
        return;
    pose->view.windows[index] = 0;
    for (int row = 0; row < design->rows; row++)
        pose->view.windows[index] |= face_at(reel, stop, from, steps, top + row) << 8 * row;
    pose->coming[index] = (uint8_t)face_at(reel, stop, from, steps, top - 1);
    pose->past[index] = frame % PF_MACHINE_ROLL_FRAMES;
}

static int spin(const pf_design *design, const pf_machine_view *was, int frame,
                pf_machine_pose *pose, pf_cue_set *cues) {
    const pf_machine_view *is = &pose->view;
    pf_machine_view staked = *was;
    staked.bet = is->bet;
    staked.pot = is->pot - is->win;
    staked.win = 0;
    memcpy(staked.windows, is->windows, sizeof staked.windows);
    pose->view = staked;
    pose->spinning = true;
    for (int reel = 0; reel < design->reel_count; reel++) {
        turn_reel(design, reel, was->windows[reel], frame, pose);
        *cues |= pf_cue_if(frame == steps_of(reel) * PF_MACHINE_ROLL_FRAMES, REEL_STOPS);
    }
    if (!*cues && frame % PF_MACHINE_ROLL_FRAMES == 0)
        *cues = pf_cue_if(true, frame ? SYMBOL_PASSES : PULL);
    return 1;
}

// A win is counted up by one stake at a time, or in larger coins if that would take long.
static int count_win(int coin, pf_machine_pose *pose, pf_cue_set *cues) {
    pf_machine_view *view = &pose->view;
    int64_t coins = pf_min(view->win / ((int64_t)view->bet * view->rules.cost), MOST_COINS);
    if (coin >= coins)
        return 0;
    *cues = pf_cue_if(true, coin == 1 && view->free_spins ? FREE_SPINS : COIN);
    int64_t counted = view->win * coin / coins;
    view->pot -= view->win - counted;
    view->win = counted;
    view->status = PF_MACHINE_PLAYING;
    return COIN_FRAMES;
}

static int make_pose(const void *before, const void *after, int index, void *out,
                     pf_cue_set *cues) {
    const pf_machine_view *was = before, *is = after;
    if (is->pulls == was->pulls)
        return 0;
    const pf_design *design = pf_machine_design(&is->rules);
    int last_frame = steps_of(design->reel_count - 1) * PF_MACHINE_ROLL_FRAMES;
    pf_machine_pose *pose = out;
    pose->view = *is;
    return index <= last_frame ? spin(design, was, index, pose, cues)
                               : count_win(index - last_frame, pose, cues);
}

const pf_animation pf_machine_animation = {sizeof(pf_machine_pose), make_pose, pf_machine_draw_pose,
                                           pf_machine_write_pose};

pf_cue_set pf_machine_hear(const void *before, const void *after, int seat) {
    (void)seat;
    const pf_machine_view *was = before, *is = after;
    bool spun = is->pulls != was->pulls;
    return pf_cue_if(spun, PULL) | pf_cue_if(spun, REEL_STOPS) | pf_cue_if(spun && is->win, PAY) |
           pf_cue_if(spun && is->free_spins, FREE_SPINS) |
           pf_cue_if(is->status == PF_MACHINE_BANK_BROKEN, WIN) |
           pf_cue_if(is->status == PF_MACHINE_BUST, LOSE);
}
