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

enum {
    GAIN,       // cells won in the end by firing this wire now
    REACH,      // cells that the wire alone paints in the seat's colour
    HARM,       // cells that it paints in the foe's
    JOINS,      // cells that it feeds together with other wires
    GENERATOR,  // 1 if it leads to a cell for good
    POWER,      // what is left of its shot
    COLOUR,     // of this row's cell: 1 for the seat's, -1 for the foe's
    FORECAST,   // the same in the end, if nobody fires again
    FEED,       // how long the seat still feeds the cell; negative through a changer
    FOE_FEED,   // the same for the foe
    FOE_REACH,  // 1 if the foe can feed the cell with one shot, half with more; signed likewise
    FOE_GAIN,   // cells that the foe wins by firing its wire on this row
    FOE_CURSOR, // 1 if the foe's cursor is on this row
};

static const char *const row_entries[PF_DUEL_ROW_ENTRIES] = {
    "gain",     "reach", "harm",     "joins",     "generator", "power",      "colour",
    "forecast", "feed",  "foe_feed", "foe_reach", "foe_gain",  "foe_cursor",
};

// The counts that stand for 1.
enum {
    FULL_CELLS = 2,
    FULL_LEAD = 8,
    FULL_EDGE = 4,
    FULL_SHOTS = 16,
    LAST_STEPS = 16,
    FULL_SPARE = 32
};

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

static void write_board(const pf_forecast *forecast, int seat, float *vector) {
    const pf_duel *duel = forecast->duel;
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
        share(lead(forecast->cells[colour], rules->wires), FULL_LEAD),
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
    entries[GAIN] = share(pf_forecast_gain(forecast, colour, row), FULL_CELLS);
    entries[REACH] = share(pf_rows_count(good & own->direct), FULL_CELLS);
    entries[HARM] = share(pf_rows_count(own->feeds[row] & own->changed), FULL_CELLS);
    entries[JOINS] = share(pf_rows_count(good & ~own->direct), FULL_CELLS);
    entries[GENERATOR] = (good & own->lasting) != 0;
    entries[POWER] = share(forecast->power[colour][row], duel->rules.shot_frames);
    entries[COLOUR] = sign(duel->cells[row] == colour);
    entries[FORECAST] = sign(pf_rows_have(forecast->cells[colour], row));
    entries[FEED] = feed(forecast, colour, row);
    entries[FOE_FEED] = feed(forecast, !colour, row);
    int ease = pf_rows_have(foe->reached, row) + pf_rows_have(foe->direct, row);
    entries[FOE_REACH] = share(pf_rows_have(foe->changed, row) ? -ease : ease, 2);
    entries[FOE_GAIN] = share(pf_forecast_gain(forecast, !colour, row), FULL_CELLS);
    entries[FOE_CURSOR] = duel->cursors[!seat] == row;
}

void pf_duel_write_vector(const void *view, int seat, float *vector) {
    const pf_duel *duel = view;
    pf_forecast forecast;
    pf_forecast_make(&forecast, duel);
    write_board(&forecast, seat, vector);

    float rows[1 + PF_MAX_WIRES][PF_DUEL_ROW_ENTRIES]; // the park, and then the wires
    memset(rows[0], 0, sizeof rows[0]);
    for (int row = 0; row < duel->rules.wires; row++)
        write_row(&forecast, seat, row, rows[1 + row]);

    float *here = vector + PF_DUEL_BOARD_ENTRIES + PF_DUEL_SIGHT * PF_DUEL_ROW_ENTRIES;
    int above = duel->cursors[seat], below = above;
    for (int moves = 0; moves <= PF_DUEL_SIGHT; moves++) {
        memcpy(here - moves * PF_DUEL_ROW_ENTRIES, rows[1 + above], sizeof rows[0]);
        memcpy(here + moves * PF_DUEL_ROW_ENTRIES, rows[1 + below], sizeof rows[0]);
        above = pf_duel_row_above(above, duel->rules.wires);
        below = pf_duel_row_below(below, duel->rules.wires);
    }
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
