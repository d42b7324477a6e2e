// The exact best route up the ladder, for a table of the chances of winning each duel.
#pragma once

#include "ai/batch/batch.h"
#include "sim/core/policy.h"
#include "sim/transfer/ship.h"

// Droids of one class play alike, so a ship is known by how many are left in each of classes 1
// to 8.
enum { PF_SHIP_KINDS = 3 * 4 * 3 * 4 * 4 * 4 * 4 * 4, PF_TOP_CLASS = PF_CLASSES - 1 };

// The player's chance of winning.
typedef struct {
    double of_taking[PF_TOP_CLASS][PF_CLASSES]; // by the host's class and the target's, from 1
    double of_marauder;
    bool meets_marauder; // false when duels are bypassed
} pf_chances;

typedef enum { PF_GOAL_RETURN, PF_GOAL_CLEAR } pf_goal;

typedef struct {
    double value; // of a new game: its expected return, or its chance of clearing the ship
    uint8_t targets[PF_SHIP_KINDS][PF_TOP_CLASS]; // the class to attack, by ship and host's class
} pf_best_route;

// Measures a policy of `transfer` against the edition's robot, on `boards` boards for each pair of
// classes, under the options of `ladder`. It always uses the same seeds.
pf_status pf_chances_measure(pf_chances *chances, const pf_options *options,
                             const pf_policy *duellist, int boards, const pf_runner *runner,
                             pf_error *error);

// Finds the best target in every position, by backward induction.
pf_status pf_best_route_solve(pf_best_route *route, const pf_chances *chances, pf_goal goal,
                              int marauder_points, pf_error *error);

// The class to attack between two duels.
int pf_best_route_class(const pf_best_route *route, const pf_ship *ship);
