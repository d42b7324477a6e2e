// Solves one board of a small duel, by backward induction over the simultaneous moves.
//
// Neither side's moves change what the other can do; they only meet in the cells, at the end. So
// each side's states make a *graph* of their own, with a layer for each step, and a position is a
// pair of nodes in one layer.
#pragma once

#include "sim/core/buffer.h"
#include "sim/core/error.h"
#include "sim/views/transfer.h"

enum {
    PF_SMALL_WIRES = 8,
    PF_SMALL_STEPS = 16,
    PF_SMALL_LAYER_NODES = 2048,
    PF_DUEL_MOVES = PF_DUEL_FIRE + 1,
};

// A zeroed graph is empty.
typedef struct {
    int steps;
    size_t starts[PF_SMALL_STEPS + 2]; // of each layer, and then their end
    pf_rows changed;
    pf_buffer nodes;
} pf_side_graph;

// Whether a shot on a wire can never help. With four wires, a shot is no short cut to the park.
static inline bool pf_wire_is_useless(const pf_circuit *circuit, int wire, int wires) {
    return wires == 4 && !(circuit->feeds[wire] & ~circuit->changed);
}

// Makes the graph of a seat in a duel in play. It is PF_LIMIT if a layer has too many nodes.
// Release `nodes`, whatever the status.
pf_status pf_side_graph_make(pf_side_graph *graph, const pf_duel *duel, int seat, pf_error *error);

static inline size_t pf_side_graph_width(const pf_side_graph *graph, int layer) {
    return graph->starts[layer + 1] - graph->starts[layer];
}

// A board, as the first of two sides sees it.
typedef struct {
    const pf_side_graph *graphs[2];
    int wires;
    pf_rows own; // the cells that have its colour now
    bool paints_last;
    double draw; // its chance of winning the board that follows a draw
} pf_small_board;

typedef struct {
    double value;                     // the first side's chance of winning
    bool mixes;                       // some position has no equilibrium in single moves
    double chances[2][PF_DUEL_MOVES]; // of each side's first move
} pf_board_solution;

// `room` is scratch, which may be used again. It gives false without memory.
bool pf_small_board_solve(const pf_small_board *board, pf_buffer *room,
                          pf_board_solution *solution);
