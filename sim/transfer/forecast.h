// How a board will end if nobody fires again, and what one more shot would change. It follows from
// the view alone, and is exact.
#pragma once

#include "sim/transfer/duel.h"

// Times are a side's frames from now.
typedef struct {
    const pf_duel *duel;
    int horizon;                     // frames until the verdict
    int16_t power[2][PF_MAX_WIRES];  // by side and wire: frames for which it stays live
    int16_t paints[2][PF_MAX_WIRES]; // by side and cell: frames until it has last painted it
    pf_rows cells[2];                // by side: the cells that end in its colour
} pf_forecast;

// Makes the forecast. It points to the duel, and holds until that changes.
void pf_forecast_make(pf_forecast *forecast, const pf_duel *duel);

// How many cells a side would gain in the end, or lose, by a shot on a wire in this step.
int pf_forecast_gain(const pf_forecast *forecast, int side, int wire);
