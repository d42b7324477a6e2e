// The pictures of the two games, as in pf_game.
#pragma once

#include "sim/core/game.h"

// Draws a pf_duel.
void pf_duel_draw(const void *view, pf_canvas *canvas);

// Draws a pf_ladder_view.
void pf_ladder_draw(const void *view, pf_canvas *canvas);
