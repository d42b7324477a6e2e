// Plans of shots, and what they come to, without playing a board out.
//
// A cell ends in the colour painted last. So all that matters of a side's shots is each cell's
// *mark*, a byte that says how late the side last paints it; and a later shot is never worse. A
// *plan* is therefore only an order of wires, each fired as late as the ones after it allow.
#pragma once

#include "ai/transfer/search.h"
#include "sim/transfer/column.h"

// A wire in each four bits, with the last shot lowest; the top four bits have their number.
typedef uint64_t pf_plan;
enum { PF_PLAN_SHOTS = 15 };

// One side of a duel in play, as it stands.
typedef struct {
    pf_shot_limits limits;
    int wires, cursor;
    int life_frames, step_frames;
    int last_rising_step; // a later shot is cut off by the verdict, and so lasts no longer
    bool paints_last;
    pf_circuit circuit;
    pf_rows own;                      // the cells that have its colour now
    pf_rows joining;                  // wires that feed a cell together with others
    pf_rows generators;               // wires that stay live once fired
    int16_t live_until[PF_MAX_WIRES]; // the step whose shot would end when the wire's power does
    pf_column marks;                  // of the shots that it has fired already
    pf_column timed[PF_MAX_WIRES];    // by wire: all bits in the cells that it feeds alone
    pf_column lasting[PF_MAX_WIRES];  // and the highest mark, in those that it feeds alone for good
} pf_outlook;

// Describes both seats' sides.
void pf_outlooks_make(pf_outlook outlooks[2], const pf_duel *duel);

// Adds the marks of the cells that need several wires. `steps` is by wire.
pf_column pf_outlook_join(const pf_outlook *side, pf_column marks, pf_rows fired,
                          const int16_t *steps);

// The mark of a shot's feed. Any late enough step gives the highest.
static inline uint8_t pf_outlook_mark(const pf_outlook *side, int step) {
    enum { HIGHEST = 127 };
    int top = (int)pf_min(side->last_rising_step + 1, side->limits.end);
    return (uint8_t)(2 * pf_clamp(HIGHEST - (top - step), 1, HIGHEST) + side->paints_last);
}

static inline pf_column pf_marks_later(pf_column a, pf_column b) {
    for (int cell = 0; cell < PF_MAX_WIRES; cell++)
        a[cell] = a[cell] > b[cell] ? a[cell] : b[cell];
    return a;
}

// Adds the marks of a shot, in the cells that need no other wire.
static inline pf_column pf_outlook_fire(const pf_outlook *side, pf_column marks, int wire,
                                        int step) {
    return pf_marks_later(marks,
                          (side->timed[wire] & pf_outlook_mark(side, step)) | side->lasting[wire]);
}

static inline int pf_plan_count(pf_plan plan) {
    return (int)(plan >> 4 * PF_PLAN_SHOTS);
}

// What a plan comes to.
typedef struct {
    pf_plan plan; // without the shots that can no longer be fired
    pf_shot next; // its earliest, if it has any
    pf_column marks;
} pf_course;

static inline pf_course pf_plan_course(const pf_outlook *side, pf_plan plan) {
    const pf_shot_limits *limits = &side->limits;
    pf_course course = {.marks = side->marks};
    pf_column marks = side->marks;
    pf_plan kept = 0, count = 0;
    pf_rows taken = 0, fired = 0;
    int16_t steps[PF_MAX_WIRES];
    for (int left = pf_plan_count(plan), step = limits->end - 1;
         left && (int)count < limits->shots && step >= limits->now; left--, plan >>= 4) {
        int wire = (int)(plan & 15);
        if (step < limits->cold[wire] || pf_rows_have(taken, wire))
            continue;
        marks = pf_outlook_fire(side, marks, wire, step);
        taken |= pf_row(wire);
        kept |= (pf_plan)wire << 4 * count++;
        steps[wire] = (int16_t)step;
        // Firing parks the cursor, so a wire that is out of reach now may be near after a shot.
        if (step >= limits->reach[wire]) {
            course = (pf_course){
                kept | count << 4 * PF_PLAN_SHOTS, {(int16_t)step, (int16_t)wire}, marks};
            fired = taken;
        }
        step -= limits->walk[wire] + 1;
    }
    if (fired & side->joining)
        course.marks = pf_outlook_join(side, course.marks, fired, steps);
    return course;
}

// The move that follows a plan.
uint16_t pf_plan_move(const pf_outlook *side, pf_plan plan);

// The marks of shots at any steps. Those that are past are left out.
pf_column pf_schedule_marks(const pf_outlook *side, const pf_schedule *schedule);
