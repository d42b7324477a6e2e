#include "ai/transfer/solve/board.h"

#include "ai/transfer/solve/matrix.h"

enum { CROSSING_FRAMES = PF_STAGES, ENDLESS = INT16_MAX - CROSSING_FRAMES };

// Times are a side's frames from the graph's first step. What can no longer matter is 0, so that
// states which differ only in that are one node.
typedef struct {
    int16_t paints[PF_SMALL_WIRES]; // by cell, as in pf_forecast
    int16_t hot[PF_SMALL_WIRES];    // by wire: until it can be fired on again
    int16_t live[PF_SMALL_WIRES];   // and until its power ends, if it shares a cell with another
    int16_t cursor, shots;
} stance;

typedef struct {
    stance state;
    int count; // of the moves that lead to different nodes
    uint8_t moves[PF_DUEL_MOVES];
    uint16_t next[PF_DUEL_MOVES]; // in the next layer
} node;

typedef struct {
    const pf_duel_rules *rules;
    const pf_side *side;
    int steps, horizon;
} ground;

static const node *layer_of(const pf_side_graph *graph, int layer) {
    return (const node *)graph->nodes.data + graph->starts[layer];
}

static void fire(const ground *on, stance *state, int frame) {
    const pf_circuit *circuit = &on->side->circuit;
    int wire = state->cursor;
    state->hot[wire] = (int16_t)(frame + on->rules->shot_frames);
    state->live[wire] =
        (int16_t)(on->side->slots[PF_STAGE_OUTER][wire] == PF_SLOT_GENERATOR ? ENDLESS
                                                                             : state->hot[wire]);
    for (pf_rows cells = circuit->feeds[wire]; cells;) {
        int cell = pf_rows_take(&cells), end = ENDLESS;
        for (pf_rows needs = circuit->needs[cell]; needs;)
            end = (int)pf_min(end, state->live[pf_rows_take(&needs)]);
        if (end <= frame)
            continue;
        end = pf_rows_have(circuit->lasting, cell)
                  ? on->horizon
                  : (int)pf_min(end + CROSSING_FRAMES, on->horizon);
        state->paints[cell] = (int16_t)pf_max(state->paints[cell], end);
    }
    state->cursor = PF_PARKED;
    state->shots--;
}

static void forget(const ground *on, stance *state, int step) {
    const pf_circuit *circuit = &on->side->circuit;
    int frame = step * on->rules->step_frames,
        last_frame = (on->steps - 1) * on->rules->step_frames;
    state->shots =
        (int16_t)pf_min(state->shots, (on->steps - step + (state->cursor != PF_PARKED)) / 2);
    if (!state->shots)
        state->cursor = PF_PARKED;
    for (int wire = 0; wire < on->rules->wires; wire++) {
        int16_t *hot = &state->hot[wire], *live = &state->live[wire];
        *hot = (int16_t)(*hot <= frame || !state->shots ? 0 : pf_min(*hot, last_frame + 1));
        if (*live <= frame || !state->shots || !(circuit->feeds[wire] & ~circuit->direct))
            *live = 0;
    }
}

static stance after(const ground *on, stance state, int step, int move) {
    int wires = on->rules->wires;
    if (move == PF_DUEL_UP)
        state.cursor = (int16_t)pf_duel_row_above(state.cursor, wires);
    else if (move == PF_DUEL_DOWN)
        state.cursor = (int16_t)pf_duel_row_below(state.cursor, wires);
    else if (move == PF_DUEL_FIRE && state.cursor != PF_PARKED && !state.hot[state.cursor] &&
             !pf_wire_is_useless(&on->side->circuit, state.cursor, wires))
        fire(on, &state, step * on->rules->step_frames);
    forget(on, &state, step + 1);
    return state;
}

// Gives a state's place in the last layer, to which it may be added.
static pf_status place_of(pf_side_graph *graph, int layer, const stance *state, uint16_t *place,
                          pf_error *error) {
    size_t count = pf_side_graph_width(graph, layer);
    for (*place = 0; *place < count; ++*place)
        if (memcmp(&layer_of(graph, layer)[*place].state, state, sizeof *state) == 0)
            return PF_OK;
    if (count == PF_SMALL_LAYER_NODES)
        return PF_FAIL(error, PF_LIMIT, "options",
                       "this duel is too large to solve: one side has over %d states on a step; "
                       "lower play_steps or the shots",
                       PF_SMALL_LAYER_NODES);
    pf_buffer_add(&graph->nodes, &(node){*state}, sizeof(node));
    graph->starts[layer + 1]++;
    return graph->nodes.failed ? PF_FAIL_MEMORY(error) : PF_OK;
}

static pf_status expand(pf_side_graph *graph, const ground *on, int step, size_t index,
                        pf_error *error) {
    node from = layer_of(graph, step)[index];
    for (int move = 0; move < PF_DUEL_MOVES; move++) {
        stance state = after(on, from.state, step, move);
        uint16_t place = 0;
        PF_TRY(place_of(graph, step + 1, &state, &place, error));
        bool known = false;
        for (int i = 0; i < from.count; i++)
            known |= from.next[i] == place;
        from.moves[from.count] = (uint8_t)move;
        from.next[from.count] = place;
        from.count += !known;
    }
    ((node *)graph->nodes.data)[graph->starts[step] + index] = from;
    return PF_OK;
}

pf_status pf_side_graph_make(pf_side_graph *graph, const pf_duel *duel, int seat, pf_error *error) {
    int colour = pf_duel_side(duel, seat);
    pf_forecast forecast;
    pf_forecast_make(&forecast, duel);
    ground on = {&duel->rules, &duel->sides[colour], duel->steps_left, forecast.horizon};
    *graph = (pf_side_graph){.steps = on.steps, .changed = on.side->circuit.changed};
    stance state = {.cursor = duel->cursors[seat], .shots = duel->shots[seat]};
    for (int row = 0; row < duel->rules.wires; row++) {
        state.paints[row] = forecast.paints[colour][row];
        state.hot[row] = on.side->points[PF_POINT_OUTER][row];
        state.live[row] = (int16_t)pf_min(forecast.power[colour][row], ENDLESS);
    }
    forget(&on, &state, 0);
    PF_TRY(place_of(graph, 0, &state, &(uint16_t){0}, error));
    for (int step = 0; step < on.steps; step++) {
        graph->starts[step + 2] = graph->starts[step + 1];
        for (size_t i = 0; i < pf_side_graph_width(graph, step); i++)
            PF_TRY(expand(graph, &on, step, i, error));
    }
    return PF_OK;
}

typedef int16_t by_cell __attribute__((vector_size(PF_SMALL_WIRES * sizeof(int16_t))));

static by_cell cells_in(pf_rows rows) {
    return ((by_cell){1, 2, 4, 8, 16, 32, 64, 128} & (int16_t)rows) != 0;
}

static void judge(const pf_small_board *board, double *values) {
    const pf_side_graph *own = board->graphs[0], *foe = board->graphs[1];
    const by_cell good = ~cells_in(own->changed), gift = cells_in(foe->changed),
                  kept = cells_in(board->own);
    double verdicts[PF_SMALL_WIRES + 1];
    for (int cells = 0; cells <= PF_SMALL_WIRES; cells++)
        verdicts[cells] = 2 * cells == board->wires ? board->draw : 2 * cells > board->wires;
    for (const node *a = layer_of(own, own->steps); a < layer_of(own, own->steps + 1); a++) {
        by_cell ours, theirs;
        memcpy(&ours, a->state.paints, sizeof ours);
        ours -= (ours > 0) & (int16_t)-board->paints_last;
        for (const node *b = layer_of(foe, foe->steps); b < layer_of(foe, foe->steps + 1); b++) {
            memcpy(&theirs, b->state.paints, sizeof theirs);
            by_cell last = ours > theirs, painted = theirs > 0;
            by_cell won = ((last & good) | (~last & ((painted & gift) | (~painted & kept)))) & 1;
            uint64_t halves[2];
            memcpy(halves, &won, sizeof halves);
            *values++ = verdicts[(halves[0] + halves[1]) * UINT64_C(0x0001000100010001) >> 48];
        }
    }
}

static pf_matrix_game game_of(const node *a, const node *b, const double *later, size_t width) {
    pf_matrix_game game = {a->count, b->count};
    for (int i = 0; i < a->count; i++)
        for (int j = 0; j < b->count; j++)
            game.at[i][j] = later[a->next[i] * width + b->next[j]];
    return game;
}

// Most positions have a saddle point, which needs no arithmetic.
static double value_of(const node *a, const node *b, const double *later, size_t width,
                       bool *mixes) {
    double floor = 0, ceiling = 1, highs[PF_DUEL_MOVES] = {0}, mixtures[2][PF_MATRIX_SIDE];
    for (int i = 0; i < a->count; i++) {
        const double *row = later + a->next[i] * width;
        double low = 1;
        for (int j = 0; j < b->count; j++) {
            double value = row[b->next[j]];
            low = value < low ? value : low;
            highs[j] = value > highs[j] ? value : highs[j];
        }
        floor = low > floor ? low : floor;
    }
    for (int j = 0; j < b->count; j++)
        ceiling = highs[j] < ceiling ? highs[j] : ceiling;
    if (ceiling - floor < 1e-14)
        return floor;
    *mixes = true;
    pf_matrix_game game = game_of(a, b, later, width);
    return pf_matrix_game_solve(&game, mixtures);
}

bool pf_small_board_solve(const pf_small_board *board, pf_buffer *room,
                          pf_board_solution *solution) {
    const pf_side_graph *own = board->graphs[0], *foe = board->graphs[1];
    size_t most = 0;
    for (int step = 0; step <= own->steps; step++)
        most = (size_t)pf_max((int64_t)most, (int64_t)(pf_side_graph_width(own, step) *
                                                       pf_side_graph_width(foe, step)));
    double *later = (double *)pf_buffer_reserve(room, 2 * most * sizeof *later);
    if (!later)
        return false;
    double *now = later + most, mixtures[2][PF_MATRIX_SIDE];
    *solution = (pf_board_solution){0};
    judge(board, later);
    for (int step = own->steps - 1; step > 0; step--) {
        double *value = now;
        for (const node *a = layer_of(own, step); a < layer_of(own, step + 1); a++)
            for (const node *b = layer_of(foe, step); b < layer_of(foe, step + 1); b++)
                *value++ =
                    value_of(a, b, later, pf_side_graph_width(foe, step + 1), &solution->mixes);
        value = now;
        now = later;
        later = value;
    }
    const node *roots[2] = {layer_of(own, 0), layer_of(foe, 0)};
    pf_matrix_game first = game_of(roots[0], roots[1], later, pf_side_graph_width(foe, 1));
    pf_matrix_game_solve(&first, mixtures);
    solution->value =
        value_of(roots[0], roots[1], later, pf_side_graph_width(foe, 1), &solution->mixes);
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < roots[side]->count; i++)
            solution->chances[side][roots[side]->moves[i]] = mixtures[side][i];
    return true;
}
