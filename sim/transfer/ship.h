// The frame of `ladder`: which droids are left, whom the player has become, and the score.
#pragma once

#include "sim/transfer/duel.h"
#include "sim/views/ladder.h"

// A full ship, with the player as 001.
pf_ship pf_ship_new(int marauder_shots, int marauder_points);

// Begins a duel with pf_droids[index], which is aboard.
void pf_ship_attack(pf_ship *ship, int index);

// Ends the duel. Taking 999 begins one with the marauder, unless duels are bypassed.
void pf_ship_settle(pf_ship *ship, bool won, bool bypass);
