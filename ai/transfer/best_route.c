// Every duel but a loss to 999 takes a droid off the ship, and that loss leaves the player as 001,
// who cannot lose again. So positions can be solved in order, from the emptiest ship up.
#include "ai/transfer/best_route.h"

#include <stdlib.h>

// A ship's number has a digit for each class, in mixed radix. These are the digits' places.
static const int places[PF_CLASSES] = {0, 1, 3, 12, 36, 144, 576, 2304, 9216, PF_SHIP_KINDS};

typedef struct {
    const pf_chances *chances;
    double gains[PF_CLASSES], costs[PF_CLASSES]; // of taking a class, and of losing one
    double (*values)[PF_TOP_CLASS];              // by ship and host's class
} solver;

static double attack_value(const solver *self, int ship, int host, int target) {
    bool last = target == PF_TOP_CLASS;
    const double *after = self->values[last ? ship : ship - places[target]];
    double won = self->gains[target] + (last ? 0 : after[target]);
    double lost = host ? after[0] - self->costs[host] : 0;
    double chance = self->chances->of_taking[host][target];
    return chance * won + (1 - chance) * lost;
}

static void solve_ship(const solver *self, int ship, uint8_t targets[PF_TOP_CLASS]) {
    bool left[PF_CLASSES];
    for (int target = 1; target < PF_TOP_CLASS; target++)
        left[target] = ship % places[target + 1] >= places[target];
    for (int host = 0; host < PF_TOP_CLASS; host++) {
        double best = attack_value(self, ship, host, PF_TOP_CLASS);
        targets[host] = PF_TOP_CLASS;
        for (int target = PF_TOP_CLASS - 1; target > 0; target--) {
            double value = left[target] ? attack_value(self, ship, host, target) : best;
            if (value > best) {
                best = value;
                targets[host] = target;
            }
        }
        self->values[ship][host] = best;
    }
}

pf_status pf_best_route_solve(pf_best_route *route, const pf_chances *chances, pf_goal goal,
                              int marauder_points, pf_error *error) {
    solver self = {chances, .gains[PF_TOP_CLASS] = 1,
                   .values = calloc(PF_SHIP_KINDS, sizeof *self.values)};
    if (!self.values)
        return PF_FAIL_MEMORY(error);
    if (goal == PF_GOAL_RETURN) {
        for (int index = 0; index < PF_DROIDS; index++) {
            int droid = pf_droids[index];
            self.gains[pf_droid_class(droid)] = pf_droid_points(droid);
            self.costs[pf_droid_class(droid)] = pf_ship_cost(droid);
        }
        if (chances->meets_marauder)
            self.gains[PF_TOP_CLASS] += chances->of_marauder * marauder_points -
                                        (1 - chances->of_marauder) * self.costs[PF_TOP_CLASS];
    }
    for (int ship = 0; ship < PF_SHIP_KINDS; ship++)
        solve_ship(&self, ship, route->targets[ship]);
    route->value = self.values[PF_SHIP_KINDS - 1][0];
    free(self.values);
    return PF_OK;
}

int pf_best_route_class(const pf_best_route *route, const pf_ship *ship) {
    int number = 0;
    for (int index = 1; index < PF_DROIDS - 1; index++)
        number += pf_ship_has(ship, index) ? places[pf_droid_class(pf_droids[index])] : 0;
    return route->targets[number][pf_droid_class(ship->host)];
}
