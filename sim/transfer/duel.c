// The rules of the duel.
#include "sim/transfer/duel.h"

#include "sim/transfer/column.h"

const int32_t pf_droids[PF_DROIDS] = {1,   123, 139, 247, 249, 296, 302, 329, 420, 476, 493, 516,
                                      571, 598, 614, 615, 629, 711, 742, 751, 821, 834, 883, 999};

int pf_droid_points(int droid) {
    static const uint8_t points[PF_CLASSES] = {0, 25, 50, 75, 100, 125, 150, 175, 200, 250};
    return points[pf_droid_class(droid)];
}

void pf_duel_start(pf_duel *duel, pf_rng *rng) {
    const pf_duel_rules *rules = &duel->rules;
    for (int side = PF_SIDE_LEFT; side <= PF_SIDE_RIGHT; side++)
        pf_side_lay(&duel->sides[side], rules->wires, rules->weights, rng);
    duel->first = pf_rng_below(rng, 2);
    for (int row = 0; row < rules->wires; row++)
        duel->cells[row] = row % 2 ? PF_SIDE_RIGHT : PF_SIDE_LEFT;
    for (int seat = PF_PLAYER; seat <= PF_ROBOT; seat++) {
        duel->shots[seat] = duel->full_shots[seat];
        duel->cursors[seat] = PF_PARKED;
    }
    duel->boards++;
    duel->phase = PF_PHASE_CHOICE;
    duel->steps_left = rules->choice_steps;
    duel->player_side = PF_SIDE_LEFT;
    duel->winner = PF_PLAYER;
}

void pf_duel_choose(pf_duel *duel, int side) {
    duel->player_side = side;
    duel->phase = PF_PHASE_PLAY;
    duel->steps_left = duel->rules.play_steps;
}

static void move(pf_duel *duel, int seat, uint16_t action) {
    int16_t *cursor = &duel->cursors[seat];
    if (action == PF_DUEL_UP) {
        *cursor = pf_duel_row_above(*cursor, duel->rules.wires);
    } else if (action == PF_DUEL_DOWN) {
        *cursor = pf_duel_row_below(*cursor, duel->rules.wires);
    } else if (action == PF_DUEL_FIRE && pf_duel_can_fire(duel, seat)) {
        pf_side *side = &duel->sides[pf_duel_side(duel, seat)];
        side->points[PF_POINT_OUTER][*cursor] = duel->rules.shot_frames;
        duel->shots[seat]--;
        *cursor = PF_PARKED;
    }
}

void pf_duel_run(pf_duel *duel, int frames) {
    int first = duel->first, second = !first;
    for (int frame = 0; frame < frames; frame++) {
        pf_side_run(&duel->sides[first], first, duel->cells);
        pf_side_run(&duel->sides[second], second, duel->cells);
    }
}

int pf_duel_leader(const pf_duel *duel) {
    int lead = 2 * pf_rows_count(pf_duel_cells(duel, duel->player_side)) - duel->rules.wires;
    return lead > 0 ? PF_PLAYER : lead < 0 ? PF_ROBOT : PF_NOBODY;
}

static bool finish(pf_duel *duel, int winner) {
    duel->phase = PF_PHASE_OVER;
    duel->steps_left = 0;
    duel->winner = winner;
    return true;
}

bool pf_duel_step(pf_duel *duel, const uint16_t actions[2], pf_rng *rng) {
    const pf_duel_rules *rules = &duel->rules;
    if (rules->bypass)
        return finish(duel, PF_PLAYER);
    if (duel->phase == PF_PHASE_CHOICE) {
        if (actions[PF_PLAYER] == PF_DUEL_RIGHT)
            pf_duel_choose(duel, PF_SIDE_RIGHT);
        else if (actions[PF_PLAYER] == PF_DUEL_LEFT || !--duel->steps_left)
            pf_duel_choose(duel, PF_SIDE_LEFT);
        return false;
    }
    move(duel, PF_PLAYER, actions[PF_PLAYER]);
    move(duel, PF_ROBOT, actions[PF_ROBOT]);
    pf_duel_run(duel, rules->step_frames);
    if (--duel->steps_left)
        return false;

    pf_duel_run(duel, rules->run_out_frames);
    int leader = pf_duel_leader(duel);
    if (leader != PF_NOBODY)
        return finish(duel, leader);
    pf_duel_start(duel, rng);
    return false;
}

unsigned pf_duel_acting(const pf_duel *duel) {
    bool choosing = duel->phase == PF_PHASE_CHOICE && !duel->rules.bypass;
    return 1U << PF_PLAYER | (choosing ? 0 : 1U << PF_ROBOT);
}

uint64_t pf_duel_legal(const pf_duel *duel, int seat) {
    uint64_t legal = 1U << PF_DUEL_NOOP;
    if (duel->phase == PF_PHASE_PLAY)
        legal |=
            1U << PF_DUEL_UP | 1U << PF_DUEL_DOWN | pf_duel_can_fire(duel, seat) << PF_DUEL_FIRE;
    else if (duel->phase == PF_PHASE_CHOICE && seat == PF_PLAYER && !duel->rules.bypass)
        legal |= 1U << PF_DUEL_LEFT | 1U << PF_DUEL_RIGHT;
    return legal;
}

pf_rows pf_duel_cells(const pf_duel *duel, int side) {
    return pf_column_where(pf_column_is(pf_column_load(duel->cells), side)) &
           ((1U << duel->rules.wires) - 1);
}

static void hash_rules(const pf_duel_rules *rules, pf_hasher *hasher) {
    PF_HASH(hasher, rules->edition);
    PF_HASH(hasher, rules->wires);
    PF_HASH(hasher, rules->bypass);
    PF_HASH_ARRAY(hasher, rules->base_shots);
    PF_HASH(hasher, rules->shot_frames);
    PF_HASH(hasher, rules->step_frames);
    PF_HASH_ARRAY(hasher, rules->weights);
    PF_HASH(hasher, rules->choice_steps);
    PF_HASH(hasher, rules->play_steps);
    PF_HASH(hasher, rules->run_out_frames);
}

void pf_duel_hash(const pf_duel *duel, pf_hasher *hasher) {
    hash_rules(&duel->rules, hasher);
    for (const pf_side *side = duel->sides; side < duel->sides + 2; side++) {
        pf_hasher_add_array(hasher, side->slots, sizeof side->slots, 1);
        pf_hasher_add_array(hasher, side->points, sizeof side->points, 1);
        pf_hasher_add_array(hasher, &side->circuit, sizeof side->circuit, sizeof(pf_rows));
    }
    PF_HASH_ARRAY(hasher, duel->cells);
    PF_HASH(hasher, duel->boards);
    PF_HASH(hasher, duel->steps_left);
    PF_HASH_ARRAY(hasher, duel->droids);
    PF_HASH_ARRAY(hasher, duel->full_shots);
    PF_HASH_ARRAY(hasher, duel->shots);
    PF_HASH_ARRAY(hasher, duel->cursors);
    PF_HASH(hasher, duel->phase);
    PF_HASH(hasher, duel->first);
    PF_HASH(hasher, duel->player_side);
    PF_HASH(hasher, duel->winner);
    if (duel->unhinted) // a duel with hints hashes as the stored replays have it
        PF_HASH(hasher, duel->unhinted);
}
