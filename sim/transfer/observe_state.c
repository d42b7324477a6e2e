// The duel as named JSON fields.
#include "sim/transfer/observe.h"
#include "sim/views/transfer.h"

static const char *const side_names[] = {"left", "right"};

static void write_bytes(pf_json *json, const char *key, const uint8_t *bytes, int count) {
    pf_json_array(json, key);
    for (int i = 0; i < count; i++)
        pf_json_int(json, NULL, bytes[i]);
    pf_json_array_end(json);
}

static void write_slots(pf_json *json, const char *key, const uint8_t *slots, int wires) {
    static const char *const names[PF_SLOT_KINDS] = {
        "dead_end", "generator",    "changer",         "splitter",   "joiner",        "wire",
        "empty",    "splitter_top", "splitter_bottom", "joiner_top", "joiner_bottom",
    };
    pf_json_array(json, key);
    for (int row = 0; row < wires; row++)
        pf_json_string(json, NULL, names[slots[row]]);
    pf_json_array_end(json);
}

static void write_side(pf_json *json, const pf_forecast *forecast, int colour) {
    const pf_side *side = &forecast->duel->sides[colour];
    int wires = forecast->duel->rules.wires;
    pf_json_object(json, side_names[colour]);
    write_slots(json, "outer_slots", side->slots[PF_STAGE_OUTER], wires);
    write_slots(json, "inner_slots", side->slots[PF_STAGE_INNER], wires);
    write_bytes(json, "outer_power", side->points[PF_POINT_OUTER], wires);
    write_bytes(json, "middle_power", side->points[PF_POINT_MIDDLE], wires);
    write_bytes(json, "inner_power", side->points[PF_POINT_INNER], wires);
    bool hints = !forecast->duel->unhinted;
    if (hints) {
        pf_json_array(json, "gains");
        for (int wire = 0; wire < wires; wire++)
            pf_json_int(json, NULL, pf_forecast_gain(forecast, colour, wire));
        pf_json_array_end(json);
    }
    pf_json_int(json, "cells", pf_rows_count(pf_duel_cells(forecast->duel, colour)));
    if (hints)
        pf_json_int(json, "forecast", pf_rows_count(forecast->cells[colour]));
    pf_json_object_end(json);
}

static void write_seat(pf_json *json, const char *key, const pf_duel *duel, int seat) {
    pf_json_object(json, key);
    pf_json_int(json, "droid", duel->droids[seat]);
    pf_json_string(json, "side",
                   duel->phase == PF_PHASE_CHOICE ? NULL : side_names[pf_duel_side(duel, seat)]);
    pf_json_int(json, "shots", duel->shots[seat]);
    if (duel->cursors[seat] == PF_PARKED)
        pf_json_null(json, "cursor");
    else
        pf_json_int(json, "cursor", duel->cursors[seat]);
    pf_json_object_end(json);
}

void pf_duel_write_state(const void *view, int seat, pf_json *json) {
    static const char *const phases[] = {"choice", "play", "over"};
    const pf_duel *duel = view;
    pf_forecast forecast;
    pf_forecast_make(&forecast, duel);

    pf_json_string(json, "phase", phases[duel->phase]);
    pf_json_int(json, "steps_left", duel->steps_left);
    pf_json_int(json, "board", duel->boards);
    pf_json_int(json, "wires", duel->rules.wires);
    pf_json_string(json, "first", side_names[duel->first]);
    write_seat(json, "you", duel, seat);
    write_seat(json, "foe", duel, !seat);
    pf_json_array(json, "cells");
    for (int row = 0; row < duel->rules.wires; row++)
        pf_json_string(json, NULL, side_names[duel->cells[row]]);
    pf_json_array_end(json);
    write_side(json, &forecast, PF_SIDE_LEFT);
    write_side(json, &forecast, PF_SIDE_RIGHT);
    pf_json_string(json, "winner",
                   duel->phase != PF_PHASE_OVER ? NULL
                   : duel->winner == seat       ? "you"
                                                : "foe");
}
