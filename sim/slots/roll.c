#include "sim/slots/roll.h"

#include "sim/slots/observe.h"

enum { PULL, SYMBOL_PASSES, REEL_STOPS, COVER_OPENS, PAY, JACKPOT, POINTS_LOST, WIN, LOSE };

const pf_cue pf_reels_cues[PF_REELS_CUES] = {
    [PULL] = {"pull", PF_CUE_SWEEP},
    [SYMBOL_PASSES] = {"symbol_passes", PF_CUE_TICK},
    [REEL_STOPS] = {"reel_stops", PF_CUE_THUD},
    [COVER_OPENS] = {"cover_opens", PF_CUE_SWEEP},
    [PAY] = {"pay", PF_CUE_PICKUP},
    [JACKPOT] = {"jackpot", PF_CUE_WIN},
    [POINTS_LOST] = {"points_lost", PF_CUE_MISS},
    [WIN] = {"win", PF_CUE_WIN},
    [LOSE] = {"lose", PF_CUE_LOSE},
};

// A view keeps where the reels stopped, and not how far they went. They are shown going the
// shortest way there that takes reel 1 past FIRST_STEPS symbols, and each other reel past
// FURTHER_STEPS more than the one before it.
enum { FIRST_STEPS = 3, FURTHER_STEPS = 2, REST_FRAMES = 6 };

static void count_steps(const uint8_t *from, const uint8_t *to, int steps[PF_REELS]) {
    for (int reel = 0, least = FIRST_STEPS; reel < PF_REELS; reel++) {
        unsigned short_by = (unsigned)(to[reel] - from[reel] - least) % PF_SYMBOLS;
        steps[reel] = least + (to[reel] == PF_COVERED ? 0 : (int)short_by);
        least = steps[reel] + FURTHER_STEPS;
    }
}

// Each of these returns the frames for which the pose is held, as pf_animation's `pose` does.
static int spin(const uint8_t *from, const uint8_t *to, int frame, pf_roll *roll,
                pf_cue_set *cues) {
    int steps[PF_REELS];
    count_steps(from, to, steps);
    int last_frame = steps[PF_REELS - 1] * PF_ROLL_FRAMES;
    if (frame > last_frame)
        return 0;
    for (int reel = 0; reel < PF_REELS; reel++) {
        int stop = steps[reel] * PF_ROLL_FRAMES, turned = (int)pf_min(frame, stop);
        roll->symbols[reel] = (from[reel] + turned / PF_ROLL_FRAMES) % PF_SYMBOLS;
        roll->past[reel] = turned % PF_ROLL_FRAMES;
        roll->turning |= (frame < stop) << reel;
        *cues |= pf_cue_if(frame == stop, REEL_STOPS);
    }
    if (to[PF_MIDDLE] == PF_COVERED)
        roll->shutter =
            from[PF_MIDDLE] == PF_COVERED ? PF_SHUTTER_FRAMES : pf_min(frame, PF_SHUTTER_FRAMES);
    if (!*cues && frame % PF_ROLL_FRAMES == 0)
        *cues = pf_cue_if(true, frame ? SYMBOL_PASSES : PULL);
    return frame == last_frame ? REST_FRAMES : 1;
}

static int uncover(const uint8_t *reels, int frame, pf_roll *roll, pf_cue_set *cues) {
    if (frame > PF_SHUTTER_FRAMES)
        return 0;
    memcpy(roll->symbols, reels, PF_REELS);
    roll->shutter = PF_SHUTTER_FRAMES - frame;
    *cues = pf_cue_if(frame == 0, COVER_OPENS);
    return roll->shutter ? 2 : REST_FRAMES;
}

static int pose_slots(const void *before, const void *after, int index, void *out,
                      pf_cue_set *cues) {
    const pf_slots_view *was = before, *is = after;
    pf_reels_pose *pose = out;
    pose->slots = *was;
    return is->pulls == was->pulls ? 0 : spin(was->reels, is->reels, index, &pose->roll, cues);
}

static int pose_double_dare(const void *before, const void *after, int index, void *out,
                            pf_cue_set *cues) {
    const pf_dare_view *was = before, *is = after;
    pf_reels_pose *pose = out;
    pose->dare = *was;
    return is->event == PF_DARE_TAKEN ? 0 : spin(was->reels, is->reels, index, &pose->roll, cues);
}

static int pose_take_it(const void *before, const void *after, int index, void *out,
                        pf_cue_set *cues) {
    const pf_take_view *was = before, *is = after;
    pf_reels_pose *pose = out;
    pose->take = *was;
    if (is->race.pulled)
        return spin(was->reels, is->reels, index, &pose->roll, cues);
    return is->reels[PF_MIDDLE] == PF_COVERED ? 0 : uncover(is->reels, index, &pose->roll, cues);
}

const pf_animation pf_slots_animation = {sizeof(pf_reels_pose), pose_slots, pf_slots_draw_pose,
                                         pf_slots_write_pose};
const pf_animation pf_double_dare_animation = {sizeof(pf_reels_pose), pose_double_dare,
                                               pf_double_dare_draw_pose, pf_double_dare_write_pose};
const pf_animation pf_take_it_animation = {sizeof(pf_reels_pose), pose_take_it,
                                           pf_take_it_draw_pose, pf_take_it_write_pose};

static pf_cue_set hear_spin(bool spun) {
    return pf_cue_if(spun, PULL) | pf_cue_if(spun, REEL_STOPS);
}

pf_cue_set pf_slots_hear(const void *before, const void *after, int seat) {
    (void)seat;
    const pf_slots_view *was = before, *is = after;
    return hear_spin(is->pulls != was->pulls) |
           pf_cue_if(is->hits != was->hits, is->jackpots != was->jackpots ? JACKPOT : PAY) |
           pf_cue_if(is->status == PF_SLOTS_BANK_BROKEN, WIN) |
           pf_cue_if(is->status == PF_SLOTS_BUST, LOSE);
}

static pf_cue_set hear_end(const pf_race *race, int seat) {
    return pf_cue_if(race->over, pf_race_leader(race) == seat ? WIN : LOSE);
}

pf_cue_set pf_double_dare_hear(const void *before, const void *after, int seat) {
    (void)before;
    const pf_dare_view *is = after;
    bool lost = is->event == PF_DARE_TWO_BARS;
    return hear_spin(is->event < PF_DARE_TAKEN) | pf_cue_if(lost, POINTS_LOST) |
           pf_cue_if(!lost && is->moved, PAY) | hear_end(&is->race, seat);
}

pf_cue_set pf_take_it_hear(const void *before, const void *after, int seat) {
    const pf_take_view *was = before, *is = after;
    bool settled = is->race.turns != was->race.turns;
    return hear_spin(is->race.pulled) |
           pf_cue_if(settled && is->reels[PF_MIDDLE] != PF_COVERED, COVER_OPENS) |
           pf_cue_if(settled && is->won, PAY) | hear_end(&is->race, seat);
}
