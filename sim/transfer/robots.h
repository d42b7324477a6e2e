// The two editions' own opponents, frozen with the rules, and the parts that other policies borrow.
#pragma once

#include "sim/core/policy.h"
#include "sim/transfer/duel.h"

// How a policy in seat 0 picks its side. It is every duel policy's first parameter.
enum { PF_TAKE_LEFT, PF_TAKE_RIGHT, PF_TAKE_RANDOM, PF_TAKE_BEST };
enum { PF_PARAMETER_SIDE, PF_P90_REST };
extern const char *const pf_robot_sides[];
#define PF_SIDE_PARAMETER(initial)                                                                 \
    {                                                                                              \
        "side", "the side that it takes in seat 0; best is the one that can win more cells",       \
            PF_OPTION_CHOICE, initial, .choices = pf_robot_sides                                   \
    }

// The steps for which the 1990 robot rests after a shot.
enum { PF_P90_REST_STEPS = 4 };

// What a robot keeps between steps. It starts zeroed, and forgets all with each new board.
typedef struct {
    uint32_t board;
    int16_t target; // a wire, or PF_PARKED for none
    uint16_t rest;
} pf_robot;

extern const pf_policy_kind pf_policy_c64, pf_policy_p90;

// The action that takes the side which the policy's first parameter asks for.
uint16_t pf_robot_choose(const pf_turn *turn);

// The C64 robot's move during play.
uint16_t pf_robot_c64(pf_robot *robot, const pf_duel *duel, int seat, pf_rng *rng);

// The 1990 robot's move during play.
uint16_t pf_robot_p90(pf_robot *robot, const pf_duel *duel, int seat, int rest_steps);

// The cells that the 1990 robot would ever fire at: no wire that they need leads to a changer.
pf_rows pf_robot_safe_cells(const pf_circuit *circuit);

// The wires that the 1990 robot likes best among those worth a shot. `wanted` holds the cells that
// it would gain by feeding.
pf_rows pf_robot_best_wires(const pf_circuit *circuit, pf_rows wanted, pf_rows live, int shots);

// The moves from a cursor to a wire, the shorter way round: negative for up. A tie goes down.
int pf_robot_way(int cursor, int wire, int wires);

// The nearest to a cursor of some wires. A tie goes to the one that lies downwards.
int pf_robot_nearest(int cursor, pf_rows among, int wires);
