// A board between seats that never look at it, `c64` and `idle`, shot by shot instead of step by
// step.
//
// A cell ends in the colour painted last, and a feed ends only when a shot does or the board does.
// So it is enough to know what each side feeds in the last frame of each of its shots.
#pragma once

#include "ai/transfer/lanes/clock.h"

// A seat's shots in order. A lane that fired fewer has empty places, and so has the last place.
typedef struct {
    int count;
    counts steps[PF_MAX_SHOTS + 1], wires[PF_MAX_SHOTS + 1];
    counts ends[PF_MAX_SHOTS + 1]; // each one's last frame
    rows fed[PF_MAX_SHOTS + 1];    // the cells fed in that frame
} volley;

// An empty place's step: past the end of any board, and yet within 15 bits as a frame.
enum { NO_STEP = 2 * PF_MAX_PLAY_STEPS };

// Whether a policy plays without a look at the cells.
static inline bool is_blind(const pf_duel_habit *policy) {
    return policy->kind == PF_HABIT_C64 || policy->kind == PF_HABIT_IDLE;
}

// Plays `c64` from one target to the next.
PF_SIMD_INLINE void fire_volley(volley *shots, seat *self, const pf_duel_rules *rules) {
    counts life = each((rules->shot_frames + rules->step_frames - 1) / rules->step_frames);
    counts step = {0}, place = each(PF_PARKED), fired = {0}, last = each(rules->play_steps);
    stream rng = self->rng;
    for (rows aiming; pf_simd_any(aiming = (rows)((self->shots > fired) & (step < last)));) {
        counts target = draw_below(&rng, each(rules->wires), aiming), way = target - place;
        step += (way ^ way >> 15) - (way >> 15);
        counts fires = (counts)aiming & (step < last), since = step - life;
        for (int i = 0; i < shots->count; i++)
            fires &= ~((shots->wires[i] == target) & (shots->steps[i] > since));

        if (pf_simd_any((rows)(fires & (fired == each(shots->count))))) {
            shots->steps[shots->count] = each(NO_STEP);
            shots->wires[shots->count++] = each(PF_PARKED);
        }
        counts at = fired | ~fires, step_change = step ^ NO_STEP, wire_change = ~target;
        for (int i = 0; i < shots->count; i++, at -= 1) {
            shots->steps[i] ^= (at == 0) & step_change;
            shots->wires[i] ^= (at == 0) & wire_change;
        }
        fired -= fires;
        place = target | fires;
        step -= (counts)aiming;
    }
    self->rng = rng;
}

// Fills in `ends` and `fed`. The last place stands for the generators, which outlast every shot.
PF_SIMD_INLINE void follow_volley(volley *shots, const circuit *side, const pf_duel_rules *rules) {
    int count = shots->count;
    counts last =
        each(rules->play_steps * rules->step_frames + rules->run_out_frames - DELAY_FRAMES - 1);
    counts frames[PF_MAX_SHOTS];
    rows wires[PF_MAX_SHOTS], running = {0}, ever = {0};
    for (int i = 0; i < count; i++) {
        frames[i] = shots->steps[i] * each(rules->step_frames);
        wires[i] = pf_simd_bit_at(shots->wires[i]);
    }
    for (int i = 0; i < count; i++) {
        counts end = frames[i] + each(rules->shot_frames - 1);
        shots->ends[i] = end = (counts)pf_simd_blend((rows)(end > last), (rows)last, (rows)end);
        rows live = running | wires[i];
        for (int later = i + 1; later < count; later++)
            live |= wires[later] & ~(rows)(frames[later] > end);
        ever |= shots->fed[i] = cells_fed(side, live);
        running |= wires[i] & side->outer.generators;
    }
    shots->ends[count] = last;
    shots->fed[count] = cells_fed(side, running) | (ever & side->inner.generators);
}

// Plays a whole board, and returns the player's lead.
PF_SIMD_INLINE counts play_volleys(board *play, const pf_duel_rules *rules,
                                   const pf_duel_habit policies[2]) {
    volley volleys[2], *player = &volleys[PF_PLAYER], *robot = &volleys[PF_ROBOT];
    for (int at = PF_PLAYER; at <= PF_ROBOT; at++) {
        volleys[at].count = 0;
        if (policies[at].kind == PF_HABIT_C64)
            fire_volley(&volleys[at], &play->seats[at], rules);
        follow_volley(&volleys[at], &play->seats[at].side, rules);
    }
    rows by_player = {0}, by_robot = {0};
    for (int i = 0; i <= player->count; i++) {
        counts end = player->ends[i] + (counts)play->robot_last; // a tie goes to the second side
        rows painted_over = {0};
        for (int k = 0; k <= robot->count; k++)
            painted_over |= robot->fed[k] & (rows)(robot->ends[k] > end);
        by_player |= player->fed[i] & ~painted_over;
    }
    for (int k = 0; k <= robot->count; k++)
        by_robot |= robot->fed[k];
    paint(play, by_player, by_robot);
    return lead(play, rules);
}
