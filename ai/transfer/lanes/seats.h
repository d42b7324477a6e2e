// The policies in lanes. Each move returns the wire that is fired on, if any.
#pragma once

#include "ai/transfer/habit.h"
#include "ai/transfer/lanes/circuit.h"
#include "sim/transfer/robots.h"

typedef struct {
    circuit side;
    stream rng;
    counts shots;
    rows hot;     // wires whose outer point has power
    rows running; // wires whose outer generator runs
    rows fed;     // cells

    // For `random` and `c64`.
    rows cursor;          // none in the park
    counts place, target; // as wire numbers; they are equal when it is time to fire
    rows aimless;

    // For `p90`.
    rows lasting, safe, direct;   // cells, as in pf_circuit
    rows splitters, generators;   // wires
    rows among, downward, upward; // the wires that it likes best, and its ways round to them
    counts free_at;               // the step at which it may aim again
} seat;

// Seat 0's choice: returns the lanes that take the right, and counts the steps.
PF_SIMD_INLINE rows choose_side(seat *self, const pf_duel_habit *policy, const pf_duel_rules *rules,
                                rows right_is_best, counts *steps) {
    enum { WAIT, LEFT, RIGHT, CHOICES };
    rows right = {0}, choosing = ~right;
    *steps = each(policy->kind == PF_HABIT_IDLE ? rules->choice_steps : 1);
    if (policy->kind == PF_HABIT_IDLE)
        return right;
    if (policy->kind == PF_HABIT_RANDOM) {
        *steps = each(0);
        for (int step = 0; step < rules->choice_steps && pf_simd_any(choosing); step++) {
            counts choice = draw_below(&self->rng, each(CHOICES), choosing);
            *steps -= (counts)choosing;
            right |= choosing & (rows)(choice == each(RIGHT));
            choosing &= (rows)(choice == each(WAIT));
        }
        return right;
    }
    if (policy->side == PF_TAKE_RANDOM)
        return (rows)-draw_below(&self->rng, each(2), choosing);
    return policy->side == PF_TAKE_BEST ? right_is_best
                                        : (rows)each(-(policy->side == PF_TAKE_RIGHT));
}

// Works out what `p90` knows of a new board.
PF_SIMD_INLINE void study_board(seat *self) {
    const circuit *side = &self->side;
    const stage *outer = &side->outer, *inner = &side->inner;
    self->lasting = inner->generators | pass(inner, outer->generators);
    self->safe = cells_fed(side, ~wires_needed(side, inner->changers));

    // An inner joiner needs one wire only when both of its inputs come from one splitter.
    rows joiners = inner->above & inner->below, single = ~(outer->above & outer->below);
    rows rejoined = joiners & (outer->below & single) << 1 & (outer->above & single) >> 1 &
                    ~(outer->straight | outer->bent);
    rows direct = self->direct = (pass(inner, single) & ~joiners) | rejoined;

    // The middle points, and then the wires, that lead to one such cell and to more than one.
    rows once = inputs(inner, direct & ~rejoined);
    rows twice = (direct & ~joiners & inner->above) >> 1 & (direct & ~joiners & inner->below) << 1;
    self->splitters =
        inputs(outer, twice) | ((once & outer->above) >> 1 & (once & outer->below) << 1);
    self->generators = wires_needed(side, direct & self->lasting);
}

PF_SIMD_INLINE void start_board(seat *self, const pf_duel_habit *policy) {
    self->hot = self->running = self->fed = self->cursor = self->among = (rows){0};
    self->downward = self->upward = (rows){0};
    self->place = self->target = each(PF_PARKED);
    self->aimless = ~(rows){0};
    self->free_at = each(0);
    if (policy->kind == PF_HABIT_P90)
        study_board(self);
}

PF_SIMD_INLINE rows move_at_random(seat *self, int wires) {
    rows cursor = self->cursor, bottom = (rows)each(pf_row(wires - 1));
    rows armed = ~none(cursor & ~self->hot) & (rows)(self->shots > 0);
    counts action = draw_below(&self->rng, each(PF_DUEL_FIRE) - (counts)armed, ~(rows){0});
    rows up = cursor >> 1, down = (cursor & ~bottom) << 1;
    self->cursor = ((rows)(action == each(PF_DUEL_NOOP)) & cursor) |
                   ((rows)(action == each(PF_DUEL_UP)) & (up | (none(up) & bottom))) |
                   ((rows)(action == each(PF_DUEL_DOWN)) & (down | (none(down) & 1)));
    return (rows)(action == each(PF_DUEL_FIRE)) & cursor;
}

PF_SIMD_INLINE rows move_as_c64(seat *self, int wires) {
    rows armed = (rows)(self->shots > 0), drawing = self->aimless & armed;
    if (!pf_simd_any(armed))
        return armed;
    if (pf_simd_any(drawing))
        self->target = (counts)pf_simd_blend(
            drawing, (rows)draw_below(&self->rng, each(wires), drawing), (rows)self->target);
    rows down = (rows)(self->target > self->place), up = (rows)(self->target < self->place);
    rows cursor = self->cursor, there = self->aimless = ~(down | up);
    rows fired = there & armed & cursor & ~self->hot, stays = none(fired);
    self->cursor =
        (down & (cursor << 1 | (none(cursor) & 1))) | (up & cursor >> 1) | (there & stays & cursor);
    self->place = (self->place - (counts)down + (counts)up) | (counts)~stays;
    return fired;
}

// pf_robot_best_wires. `theirs` holds the cells that have the other colour.
PF_SIMD_INLINE rows best_wires(const seat *self, rows theirs, rows aiming) {
    rows live = self->hot | self->running;
    rows wanted = pf_simd_blend(self->lasting, ~self->fed, theirs) & self->safe & aiming;
    rows best = wires_needed(&self->side, wanted & self->direct) & ~live;
    rows better = best & self->splitters;
    better |= none(better) & best & self->generators;
    best = better | (none(better) & best);

    rows joined = wanted & ~self->direct & none(best);
    joined &= (rows)(self->shots > 1) | cells_nearly_fed(&self->side, live);
    return best | (wires_needed(&self->side, joined) & ~live);
}

// It always aims from the park. So a cursor that walks each way round, a row a step, meets the
// nearest wire at the very step at which the robot would fire on it.
PF_SIMD_INLINE rows move_as_p90(seat *self, const pf_duel_habit *policy, const pf_duel_rules *rules,
                                int step, rows theirs) {
    rows fired = self->downward & self->among;
    fired |= none(fired) & self->upward & self->among;
    rows walking = none(fired);
    self->among &= walking;
    self->downward <<= 1;
    self->upward >>= 1;
    self->free_at =
        (counts)pf_simd_blend(walking, (rows)self->free_at, (rows)each(step + 1 + policy->rest));

    counts fuse = self->shots * each(policy->pace) + each(policy->margin);
    rows waiting = (rows)((self->free_at > each(step)) | (each(rules->play_steps - step) > fuse));
    rows aiming = none(self->among) & (rows)(self->shots > 0) & ~waiting;
    if (pf_simd_any(aiming)) {
        self->among |= best_wires(self, theirs, aiming);
        self->downward = pf_simd_blend(aiming, (rows)each(1), self->downward);
        self->upward = pf_simd_blend(aiming, (rows)each(pf_row(rules->wires - 1)), self->upward);
    }
    return fired;
}

// Makes a seat's move, and spends the shot.
PF_SIMD_INLINE rows move(seat *self, const pf_duel_habit *policy, const pf_duel_rules *rules,
                         int step, rows theirs) {
    rows fired = {0};
    if (policy->kind == PF_HABIT_C64)
        fired = move_as_c64(self, rules->wires);
    else if (policy->kind == PF_HABIT_P90)
        fired = move_as_p90(self, policy, rules, step, theirs);
    else if (policy->kind == PF_HABIT_RANDOM)
        fired = move_at_random(self, rules->wires);
    self->shots += (counts)~none(fired);
    return fired;
}
