// The reactor chamber's floor, which the second playfield shows.
#pragma once

#include "sim/uridium/draw/stage.h"

// The floor with its colours, which throb with the core.
pf_layer pf_uridium_chamber_floor(pf_canvas *canvas, const ur_view *view);
