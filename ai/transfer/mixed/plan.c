#include "ai/transfer/mixed/plan.h"

enum { CROSSING_FRAMES = PF_STAGES, FOR_GOOD = INT16_MAX / 2, DEAD = INT16_MIN };

// The step, perhaps long past, of a shot whose power would last so many frames from now.
static int step_of(const pf_outlook *side, int frames) {
    return side->limits.now -
           (side->life_frames - frames + side->step_frames - 1) / side->step_frames;
}

static void make(pf_outlook *side, const pf_forecast *forecast, int seat) {
    const pf_duel *duel = forecast->duel;
    const pf_duel_rules *rules = &duel->rules;
    int colour = pf_duel_side(duel, seat);
    *side = (pf_outlook){
        .limits = pf_shot_limits_of(duel, seat),
        .wires = rules->wires,
        .cursor = duel->cursors[seat],
        .life_frames = rules->shot_frames,
        .step_frames = rules->step_frames,
        .paints_last = duel->first != colour,
        .circuit = duel->sides[colour].circuit,
        .own = pf_duel_cells(duel, colour),
    };
    int spare_frames = forecast->horizon - CROSSING_FRAMES - rules->shot_frames;
    side->last_rising_step =
        side->limits.now + (spare_frames > 0 ? (spare_frames - 1) / rules->step_frames : -1);
    uint8_t highest = pf_outlook_mark(side, FOR_GOOD);
    for (int row = 0; row < rules->wires; row++) {
        int power = forecast->power[colour][row], paints = forecast->paints[colour][row];
        side->live_until[row] = (int16_t)(!power              ? DEAD
                                          : power > UINT8_MAX ? FOR_GOOD
                                                              : step_of(side, power));
        side->marks[row] = !paints ? 0
                           : paints == forecast->horizon
                               ? highest
                               : pf_outlook_mark(side, step_of(side, paints - CROSSING_FRAMES));
        if (duel->sides[colour].slots[PF_STAGE_OUTER][row] == PF_SLOT_GENERATOR)
            side->generators |= pf_row(row);
        pf_rows alone = side->circuit.feeds[row] & side->circuit.direct;
        side->joining |= alone != side->circuit.feeds[row] ? pf_row(row) : 0;
        side->timed[row] = pf_column_in(alone);
        side->lasting[row] = pf_column_in(alone & side->circuit.lasting) & highest;
    }
}

void pf_outlooks_make(pf_outlook outlooks[2], const pf_duel *duel) {
    pf_forecast forecast;
    pf_forecast_make(&forecast, duel);
    for (int seat = PF_PLAYER; seat <= PF_ROBOT; seat++)
        make(&outlooks[seat], &forecast, seat);
}

// A joined feed starts with the last of its shots, and ends with the first.
pf_column pf_outlook_join(const pf_outlook *side, pf_column marks, pf_rows fired,
                          const int16_t *steps) {
    for (pf_rows cells = side->circuit.reached & ~side->circuit.direct; cells;) {
        int cell = pf_rows_take(&cells), earliest = FOR_GOOD, latest = side->limits.now;
        for (pf_rows needs = side->circuit.needs[cell]; needs;) {
            int wire = pf_rows_take(&needs), step = side->live_until[wire];
            if (pf_rows_have(fired, wire)) {
                latest = (int)pf_max(latest, steps[wire]);
                step = pf_rows_have(side->generators, wire) ? FOR_GOOD : steps[wire];
            }
            earliest = (int)pf_min(earliest, step);
        }
        if ((latest - earliest) * side->step_frames >= side->life_frames)
            continue;
        int step = pf_rows_have(side->circuit.lasting, cell) ? FOR_GOOD : earliest;
        marks[cell] = (uint8_t)pf_max(marks[cell], pf_outlook_mark(side, step));
    }
    return marks;
}

uint16_t pf_plan_move(const pf_outlook *side, pf_plan plan) {
    pf_course course = pf_plan_course(side, plan);
    return pf_plan_count(course.plan)
               ? pf_shot_move(course.next, side->limits.now, side->cursor, side->wires)
               : PF_DUEL_NOOP;
}

pf_column pf_schedule_marks(const pf_outlook *side, const pf_schedule *schedule) {
    pf_column marks = side->marks;
    pf_rows fired = 0;
    int16_t steps[PF_MAX_WIRES];
    for (const pf_shot *shot = schedule->shots; shot < schedule->shots + schedule->count; shot++) {
        if (shot->step < side->limits.now)
            continue;
        marks = pf_outlook_fire(side, marks, shot->wire, shot->step);
        fired |= pf_row(shot->wire);
        steps[shot->wire] = shot->step;
    }
    return pf_outlook_join(side, marks, fired, steps);
}
