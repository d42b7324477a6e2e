// The duel as numbers for a network. Rows are listed by their distance from the cursor, so that
// "fire when this wire gains" and "go towards the gain" are the same weights on every wire. While
// the side is being chosen, seat 0 sees the board as from the left.
#include <stdio.h>

#include "sim/transfer/observe.h"
#include "sim/views/transfer.h"

static const char *const board_entries[PF_DUEL_BOARD_ENTRIES] = {
    "choosing",    "choice_time", "time",       "last_steps",     "shots", "foe_shots",
    "has_shots",   "spare_time",  "parked",     "can_fire",       "lead",  "forecast_lead",
    "paints_last", "on_right",    "reach_edge", "generator_edge",
};

static const char *const row_entries[PF_DUEL_ROW_ENTRIES] = {
    "gain",     "reach", "harm",     "joins",     "generator", "power",      "colour",
    "forecast", "feed",  "foe_feed", "foe_reach", "foe_gain",  "foe_cursor",
};

// The counts that stand for 1.
enum { FULL_LEAD = 8, FULL_EDGE = 4, FULL_SHOTS = 16, LAST_STEPS = 16, FULL_SPARE = 32 };

// About the steps that it takes to reach a wire and fire.
enum { STEPS_A_SHOT = 5 };

static float share(int count, int full) {
    return (float)pf_clamp(count, -full, full) / (float)full;
}

static float sign(bool positive) {
    return positive ? 1.0F : -1.0F;
}

static int lead(pf_rows cells, int wires) {
    return 2 * pf_rows_count(cells) - wires;
}

static int generators(const pf_circuit *circuit) {
    return pf_rows_count(circuit->lasting & ~circuit->changed);
}

void pf_duel_write_board(const pf_duel *duel, int seat, pf_rows in_the_end, float *vector) {
    const pf_duel_rules *rules = &duel->rules;
    int colour = pf_duel_side(duel, seat);
    const pf_side *own = &duel->sides[colour], *foe = &duel->sides[!colour];
    bool choosing = duel->phase == PF_PHASE_CHOICE;
    int steps = choosing ? rules->play_steps : duel->steps_left;
    const float entries[PF_DUEL_BOARD_ENTRIES] = {
        choosing,
        choosing ? share(duel->steps_left, rules->choice_steps) : 0,
        share(steps, rules->play_steps),
        1 - share(steps, LAST_STEPS),
        share(duel->shots[seat], FULL_SHOTS),
        share(duel->shots[!seat], FULL_SHOTS),
        duel->shots[seat] > 0,
        share(steps - STEPS_A_SHOT * duel->shots[seat], FULL_SPARE),
        duel->cursors[seat] == PF_PARKED,
        duel->phase == PF_PHASE_PLAY && pf_duel_can_fire(duel, seat),
        share(lead(pf_duel_cells(duel, colour), rules->wires), FULL_LEAD),
        duel->unhinted ? 0 : share(lead(in_the_end, rules->wires), FULL_LEAD),
        sign(duel->first != colour),
        colour == PF_SIDE_RIGHT,
        share(pf_side_winnable(own) - pf_side_winnable(foe), FULL_EDGE),
        share(generators(&own->circuit) - generators(&foe->circuit), FULL_EDGE),
    };
    memcpy(vector, entries, sizeof entries);
}

// A shot's feed fades from a half, so that a generator's stands out.
static float feed(const pf_forecast *forecast, int colour, int cell) {
    const pf_circuit *circuit = &forecast->duel->sides[colour].circuit;
    int frames = forecast->paints[colour][cell];
    if (!frames)
        return 0;
    float strength = pf_rows_have(circuit->lasting, cell)
                         ? 1
                         : share(frames, forecast->duel->rules.shot_frames) / 2;
    return sign(!pf_rows_have(circuit->changed, cell)) * strength;
}

static void write_row(const pf_forecast *forecast, int seat, int row, float *entries) {
    const pf_duel *duel = forecast->duel;
    int colour = pf_duel_side(duel, seat);
    const pf_circuit *own = &duel->sides[colour].circuit, *foe = &duel->sides[!colour].circuit;
    pf_rows good = own->feeds[row] & ~own->changed;
    entries[PF_ENTRY_GAIN] = share(pf_forecast_gain(forecast, colour, row), PF_DUEL_FULL_CELLS);
    entries[PF_ENTRY_REACH] = share(pf_rows_count(good & own->direct), PF_DUEL_FULL_CELLS);
    entries[PF_ENTRY_HARM] =
        share(pf_rows_count(own->feeds[row] & own->changed), PF_DUEL_FULL_CELLS);
    entries[PF_ENTRY_JOINS] = share(pf_rows_count(good & ~own->direct), PF_DUEL_FULL_CELLS);
    entries[PF_ENTRY_GENERATOR] = (good & own->lasting) != 0;
    entries[PF_ENTRY_POWER] = share(forecast->power[colour][row], duel->rules.shot_frames);
    entries[PF_ENTRY_COLOUR] = sign(duel->cells[row] == colour);
    entries[PF_ENTRY_FORECAST] = sign(pf_rows_have(forecast->cells[colour], row));
    entries[PF_ENTRY_FEED] = feed(forecast, colour, row);
    entries[PF_ENTRY_FOE_FEED] = feed(forecast, !colour, row);
    int ease = pf_rows_have(foe->reached, row) + pf_rows_have(foe->direct, row);
    entries[PF_ENTRY_FOE_REACH] = share(pf_rows_have(foe->changed, row) ? -ease : ease, 2);
    entries[PF_ENTRY_FOE_GAIN] =
        share(pf_forecast_gain(forecast, !colour, row), PF_DUEL_FULL_CELLS);
    entries[PF_ENTRY_FOE_CURSOR] = duel->cursors[!seat] == row;
    if (duel->unhinted)
        entries[PF_ENTRY_GAIN] = entries[PF_ENTRY_FORECAST] = entries[PF_ENTRY_FOE_GAIN] = 0;
}

void pf_duel_write_vector(const void *view, int seat, float *vector) {
    const pf_duel *duel = view;
    pf_forecast forecast;
    pf_forecast_make(&forecast, duel);
    pf_duel_write_board(duel, seat, forecast.cells[pf_duel_side(duel, seat)], vector);

    float rows[1 + PF_MAX_WIRES][PF_DUEL_ROW_ENTRIES]; // the park, and then the wires
    memset(rows[0], 0, sizeof rows[0]);
    for (int row = 0; row < duel->rules.wires; row++)
        write_row(&forecast, seat, row, rows[1 + row]);
    pf_duel_write_rows(duel, seat, rows[0], PF_DUEL_ROW_ENTRIES, vector);
}

void pf_duel_name_vector(size_t index, char name[PF_NAME_SIZE]) {
    if (index < PF_DUEL_BOARD_ENTRIES) {
        snprintf(name, PF_NAME_SIZE, "%s", board_entries[index]);
        return;
    }
    index -= PF_DUEL_BOARD_ENTRIES;
    int moves = (int)(index / PF_DUEL_ROW_ENTRIES) - PF_DUEL_SIGHT;
    const char *entry = row_entries[index % PF_DUEL_ROW_ENTRIES];
    if (moves)
        snprintf(name, PF_NAME_SIZE, "%s%d_%s", moves < 0 ? "up" : "down",
                 moves < 0 ? -moves : moves, entry);
    else
        snprintf(name, PF_NAME_SIZE, "here_%s", entry);
}
