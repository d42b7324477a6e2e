// A cell ends in the colour painted last, so only the end of each side's feed matters.
#include "sim/views/transfer.h"

// Power takes a frame to pass each stage of slots.
enum { CROSSING_FRAMES = PF_STAGES, ENDLESS = INT16_MAX };

// When a cell's feed ends, given how long its wires stay live; 0 if one is dead.
static int feed_end(const pf_forecast *forecast, const pf_side *side, const int16_t *power,
                    int cell) {
    int least = ENDLESS;
    for (pf_rows needs = side->circuit.needs[cell]; needs;)
        least = (int)pf_min(least, power[pf_rows_take(&needs)]);
    if (!least)
        return 0;
    if (pf_rows_have(side->circuit.lasting, cell))
        return forecast->horizon;
    return (int)pf_min(least + CROSSING_FRAMES, forecast->horizon);
}

// When the power that has left the outer points already will have reached a cell.
static int tail_end(const pf_forecast *forecast, const pf_side *side, int cell) {
    pf_slot slot = side->slots[PF_STAGE_INNER][cell];
    bool coming = true;
    for (pf_rows inputs = pf_slot_inputs(slot, cell); inputs;)
        coming &= side->points[PF_POINT_MIDDLE][pf_rows_take(&inputs)] != 0;
    int end = coming ? CROSSING_FRAMES : side->points[PF_POINT_INNER][cell] != 0;
    return end && slot == PF_SLOT_GENERATOR ? forecast->horizon : end;
}

// A cell's last colour, if `side` paints it until `end` and the other side as forecast.
static int last_colour(const pf_forecast *forecast, int cell, int side, int end) {
    const pf_duel *duel = forecast->duel;
    int other_end = forecast->paints[!side][cell];
    if (!end && !other_end)
        return duel->cells[cell];
    int painter = end == other_end ? !duel->first : end > other_end ? side : !side;
    return painter ^ pf_rows_have(duel->sides[painter].circuit.changed, cell);
}

static int16_t wire_power(const pf_side *side, int wire, int frames) {
    bool generates = side->slots[PF_STAGE_OUTER][wire] == PF_SLOT_GENERATOR;
    bool running = generates && (frames || side->points[PF_POINT_MIDDLE][wire]);
    return (int16_t)(running ? ENDLESS : frames);
}

void pf_forecast_make(pf_forecast *forecast, const pf_duel *duel) {
    const pf_duel_rules *rules = &duel->rules;
    int steps = duel->phase == PF_PHASE_CHOICE ? rules->play_steps : duel->steps_left;
    *forecast = (pf_forecast){duel, steps * rules->step_frames + rules->run_out_frames};
    for (int colour = PF_SIDE_LEFT; colour <= PF_SIDE_RIGHT && duel->phase == PF_PHASE_PLAY;
         colour++) {
        const pf_side *side = &duel->sides[colour];
        int16_t *power = forecast->power[colour];
        for (int wire = 0; wire < rules->wires; wire++)
            power[wire] = wire_power(side, wire, side->points[PF_POINT_OUTER][wire]);
        for (pf_rows cells = side->circuit.reached; cells;) {
            int cell = pf_rows_take(&cells);
            int end = feed_end(forecast, side, power, cell);
            forecast->paints[colour][cell] = (int16_t)pf_max(end, tail_end(forecast, side, cell));
        }
    }
    for (int cell = 0; cell < rules->wires; cell++) {
        int colour =
            last_colour(forecast, cell, PF_SIDE_LEFT, forecast->paints[PF_SIDE_LEFT][cell]);
        forecast->cells[colour] |= pf_row(cell);
    }
}

int pf_forecast_gain(const pf_forecast *forecast, int side, int wire) {
    const pf_duel *duel = forecast->duel;
    const pf_side *own = &duel->sides[side];
    if (forecast->power[side][wire] || duel->phase == PF_PHASE_OVER)
        return 0;
    int16_t power[PF_MAX_WIRES];
    for (int row = 0; row < PF_MAX_WIRES; row++)
        power[row] = forecast->power[side][row];
    power[wire] = wire_power(own, wire, duel->rules.shot_frames);

    int gain = 0;
    for (pf_rows cells = own->circuit.feeds[wire]; cells;) {
        int cell = pf_rows_take(&cells);
        int end = (int)pf_max(feed_end(forecast, own, power, cell), forecast->paints[side][cell]);
        gain += (last_colour(forecast, cell, side, end) == side) -
                pf_rows_have(forecast->cells[side], cell);
    }
    return gain;
}
