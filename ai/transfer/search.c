// Sixteen schedules, one for each script of a rehearsal, climb by small random changes. In each
// round the worst is replaced by the best.
#include "ai/transfer/search.h"

#include <stdlib.h>

enum { CLIMBERS = PF_REHEARSAL_SCRIPTS, NUDGE_STEPS = 6, LAST_STEPS = 24, FURTHER_CHANGE_ODDS = 4 };

static int steps_for(int frames, const pf_duel_rules *rules) {
    return (frames + rules->step_frames - 1) / rules->step_frames;
}

pf_shot_limits pf_shot_limits_of(const pf_duel *duel, int seat) {
    const pf_duel_rules *rules = &duel->rules;
    const pf_side *side = &duel->sides[pf_duel_side(duel, seat)];
    pf_shot_limits found = {.now = rules->play_steps - duel->steps_left,
                            .end = rules->play_steps,
                            .shots = duel->shots[seat],
                            .life = steps_for(rules->shot_frames, rules)};
    for (int wire = 0; wire < rules->wires; wire++) {
        found.walk[wire] = (int16_t)abs(pf_robot_way(PF_PARKED, wire, rules->wires));
        found.reach[wire] =
            (int16_t)(found.now + abs(pf_robot_way(duel->cursors[seat], wire, rules->wires)));
        found.cold[wire] =
            (int16_t)(found.now + steps_for(side->points[PF_POINT_OUTER][wire], rules));
        if (side->circuit.feeds[wire])
            found.useful[found.useful_count++] = (uint8_t)wire;
    }
    return found;
}

// Makes a schedule playable: crowded shots move earlier, and those that cannot be fired go.
static void repair(pf_schedule *schedule, const pf_shot_limits *bounds) {
    int latest = bounds->end - 1;
    for (pf_shot *shot = schedule->shots + schedule->count; shot-- > schedule->shots;) {
        shot->step = (int16_t)pf_min(shot->step, latest);
        latest = shot->step - bounds->walk[shot->wire] - 1;
    }
    int16_t cold[PF_MAX_WIRES];
    memcpy(cold, bounds->cold, sizeof cold);
    int kept = 0;
    for (int i = 0; i < schedule->count && kept < bounds->shots; i++) {
        pf_shot shot = schedule->shots[i];
        if (shot.step < cold[shot.wire] || (!kept && shot.step < bounds->reach[shot.wire]))
            continue;
        cold[shot.wire] = (int16_t)(shot.step + bounds->life);
        schedule->shots[kept++] = shot;
    }
    schedule->count = (int16_t)kept;
}

static pf_shot take_out(pf_schedule *schedule, int at) {
    pf_shot shot = schedule->shots[at];
    for (schedule->count--; at < schedule->count; at++)
        schedule->shots[at] = schedule->shots[at + 1];
    return shot;
}

static void put_in(pf_schedule *schedule, pf_shot shot) {
    int at = schedule->count++;
    for (; at && schedule->shots[at - 1].step > shot.step; at--)
        schedule->shots[at] = schedule->shots[at - 1];
    schedule->shots[at] = shot;
}

// Any step that is left, but as often as not one of the last, when shots count most.
static int16_t draw_step(const pf_shot_limits *bounds, pf_rng *rng) {
    int first =
        pf_rng_one_in(rng, 2) ? bounds->now : (int)pf_max(bounds->now, bounds->end - LAST_STEPS);
    return (int16_t)pf_rng_between(rng, first, bounds->end - 1);
}

void pf_schedule_change(pf_schedule *schedule, const pf_shot_limits *bounds, pf_rng *rng) {
    enum { ADD, REPLACE, REWIRE, RETIME, NUDGE, DROP, CHANGES };
    int kind = schedule->count ? (int)pf_rng_below(rng, CHANGES) : ADD;
    pf_shot shot = {0};
    if (kind != ADD || schedule->count == bounds->shots)
        shot = take_out(schedule, (int)pf_rng_below(rng, (uint32_t)schedule->count));
    if (kind == ADD || kind == REPLACE || kind == REWIRE)
        shot.wire = bounds->useful[pf_rng_below(rng, (uint32_t)bounds->useful_count)];
    if (kind == ADD || kind == REPLACE || kind == RETIME)
        shot.step = draw_step(bounds, rng);
    if (kind == NUDGE)
        shot.step += pf_rng_between(rng, -NUDGE_STEPS, NUDGE_STEPS);
    if (kind != DROP)
        put_in(schedule, shot);
    repair(schedule, bounds);
}

static void rehearse(pf_rehearsal *rehearsal, pf_schedule schedules[CLIMBERS]) {
    for (int i = 0; i < CLIMBERS; i++)
        for (const pf_shot *shot = schedules[i].shots;
             shot < schedules[i].shots + schedules[i].count; shot++)
            rehearsal->script[shot->step][i] = pf_row(shot->wire);
    rehearsal->play(rehearsal);
    for (int i = 0; i < CLIMBERS; i++)
        schedules[i].lead = rehearsal->leads[i];
    memset(rehearsal->script[rehearsal->step], 0,
           (size_t)(rehearsal->rules.play_steps - rehearsal->step) * sizeof rehearsal->script[0]);
}

// More cells are better; with as many, fewer shots, which leaves some for surprises.
static int merit(const pf_schedule *schedule) {
    return schedule->lead * PF_MAX_SHOTS - schedule->count;
}

void pf_search_improve(const pf_search *search, pf_schedule *schedule, int simulations,
                       pf_rng *rng) {
    pf_rehearsal rehearsal;
    pf_rehearsal_init(&rehearsal, search->duel, search->seat, search->model, search->foe);
    pf_shot_limits bounds = pf_shot_limits_of(search->duel, search->seat);
    repair(schedule, &bounds);
    pf_schedule climbers[CLIMBERS], tries[CLIMBERS];
    for (int i = 0; i < CLIMBERS; i++)
        climbers[i] = *schedule;
    rehearse(&rehearsal, climbers);
    *schedule = climbers[0];

    int rounds = bounds.shots && bounds.useful_count ? simulations / CLIMBERS : 0;
    for (int round = 1; round < rounds; round++) {
        for (int i = 0; i < CLIMBERS; i++) {
            tries[i] = climbers[i];
            do
                pf_schedule_change(&tries[i], &bounds, rng);
            while (pf_rng_one_in(rng, FURTHER_CHANGE_ODDS));
        }
        rehearse(&rehearsal, tries);
        pf_schedule *worst = climbers;
        for (int i = 0; i < CLIMBERS; i++) {
            if (tries[i].lead >= climbers[i].lead)
                climbers[i] = tries[i];
            if (merit(&climbers[i]) > merit(schedule))
                *schedule = climbers[i];
            if (climbers[i].lead < worst->lead)
                worst = &climbers[i];
        }
        *worst = *schedule;
    }
}

uint16_t pf_shot_move(pf_shot next, int now, int cursor, int wires) {
    int way = pf_robot_way(cursor, next.wire, wires);
    if (next.step - now > abs(way))
        return PF_DUEL_NOOP;
    return way > 0 ? PF_DUEL_DOWN : way < 0 ? PF_DUEL_UP : PF_DUEL_FIRE;
}

uint16_t pf_schedule_follow(pf_schedule *schedule, const pf_duel *duel, int seat) {
    if (!schedule->count)
        return PF_DUEL_NOOP;
    uint16_t move = pf_shot_move(schedule->shots[0], duel->rules.play_steps - duel->steps_left,
                                 duel->cursors[seat], duel->rules.wires);
    if (move == PF_DUEL_FIRE)
        take_out(schedule, 0);
    return move;
}
