// The duel's vector kernel: forecast.c and observe_vector.c with a wire in each lane.
#define PF_SIMD_MAX_BYTES 32

#include "sim/simd/quad.h"
#include "sim/transfer/column.h"
#include "sim/transfer/observe.h"
#include "sim/transfer/transfer.h"
#include "sim/vec/kernel.h"

enum {
    DUELS = 4, // in one call
    CROSSING_FRAMES = PF_STAGES,
    // A time is a byte, so this stands for any longer one. No shot's feed may last so long.
    ENDLESS = UINT8_MAX,
    LONGEST_SHOT = ENDLESS - 1 - CROSSING_FRAMES,
    SPAN = 2 * PF_STAGES + 1, // the rows around a cell whose wires it may need
    PADDED_ENTRIES = 16,
};

// One side, by wire or by cell. Most are conditions.
typedef struct {
    pf_column needs[SPAN]; // whether a cell needs the wire i - PF_STAGES rows below it
    pf_column reached, direct, changed, lasting;
    pf_column power, paints;   // as in pf_forecast
    pf_column paints_if_fired; // if the cell lacks just one wire, and that is fired
} outlook;

// Gives each row what the one `rows` below it has.
PF_SIMD_INLINE pf_column from_below(pf_column column, int rows) {
    PF_SIMD_UNROLL for (int i = 0; i < PF_STAGES; i++) {
        column = rows > i    ? pf_column_from_below(column)
                 : -rows > i ? pf_column_from_above(column)
                             : column;
    }
    return column;
}

PF_SIMD_INLINE pf_column least(pf_column a, pf_column b) {
    return pf_column_pick((pf_column)(a < b), a, b);
}

// pf_slot_inputs: whether each slot needs the row above, its own, and the one below.
PF_SIMD_INLINE void find_inputs(pf_column slots, pf_column inputs[3]) {
    pf_column joins = pf_column_is(slots, PF_SLOT_JOINER);
    inputs[0] = joins | pf_column_is(slots, PF_SLOT_SPLITTER_BOTTOM);
    inputs[1] = pf_column_is(slots, PF_SLOT_WIRE) | pf_column_is(slots, PF_SLOT_CHANGER) |
                pf_column_is(slots, PF_SLOT_GENERATOR);
    inputs[2] = joins | pf_column_is(slots, PF_SLOT_SPLITTER_TOP);
}

// When the feeds of the cells end, given how long their wires all stay live.
PF_SIMD_INLINE pf_column feed_end(const outlook *side, pf_column live, pf_column horizon) {
    pf_column end = least(live, pf_column_all(ENDLESS - CROSSING_FRAMES)) + CROSSING_FRAMES;
    return least(end | side->lasting, horizon) & side->reached;
}

PF_SIMD_INLINE outlook look_ahead(const pf_duel *duel, int colour, pf_column horizon) {
    const pf_side *side = &duel->sides[colour];
    outlook out = {.reached = pf_column_in(side->circuit.reached),
                   .direct = pf_column_in(side->circuit.direct),
                   .changed = pf_column_in(side->circuit.changed),
                   .lasting = pf_column_in(side->circuit.lasting)};
    pf_column outer_slots = pf_column_load(side->slots[PF_STAGE_OUTER]), outer[3];
    pf_column inner_slots = pf_column_load(side->slots[PF_STAGE_INNER]), inner[3];
    find_inputs(outer_slots, outer);
    find_inputs(inner_slots, inner);
    pf_column no_middle = pf_column_is(pf_column_load(side->points[PF_POINT_MIDDLE]), 0),
              stopped = {0};
    PF_SIMD_UNROLL for (int i = 0; i < 3; i++) {
        stopped |= inner[i] & from_below(no_middle, i - 1);
        PF_SIMD_UNROLL for (int j = 0; j < 3; j++) {
            out.needs[i + j] |= inner[i] & from_below(outer[j], i - 1);
        }
    }

    pf_column shots = pf_column_load(side->points[PF_POINT_OUTER]);
    pf_column generates = pf_column_is(outer_slots, PF_SLOT_GENERATOR);
    out.power = shots | (generates & ~(pf_column_is(shots, 0) & no_middle));
    pf_column dead = pf_column_is(out.power, 0),
              fired = out.power | (dead & (generates | duel->rules.shot_frames));
    pf_column live = pf_column_all(ENDLESS), lacking = {0};
    PF_SIMD_UNROLL for (int i = 0; i < SPAN; i++) {
        live = least(live, from_below(fired, i - PF_STAGES) | ~out.needs[i]);
        lacking -= out.needs[i] & from_below(dead, i - PF_STAGES);
    }

    pf_column arrived = ~pf_column_is(pf_column_load(side->points[PF_POINT_INNER]), 0) & 1;
    pf_column tail = pf_column_pick(stopped, arrived, pf_column_all(CROSSING_FRAMES)) & out.reached;
    tail = pf_column_pick(pf_column_is(inner_slots, PF_SLOT_GENERATOR) & ~pf_column_is(tail, 0),
                          horizon, tail);
    pf_column fed = ~least(~feed_end(&out, live, horizon), ~tail);
    out.paints = pf_column_pick(pf_column_is(lacking, 0), fed, tail);
    out.paints_if_fired = pf_column_pick(pf_column_is(lacking, 1), fed, out.paints);
    return out;
}

// Whether each cell ends in the colour of `own`, if that paints it until `end`.
PF_SIMD_INLINE pf_column ends_own(const pf_duel *duel, int colour, const outlook *own,
                                  const outlook *foe, pf_column end) {
    pf_column last = (pf_column)(end > foe->paints) |
                     ((pf_column)(end == foe->paints) & pf_column_all(-(duel->first != colour)));
    return pf_column_pick(pf_column_is(end | foe->paints, 0),
                          pf_column_is(pf_column_load(duel->cells), colour),
                          pf_column_pick(last, ~own->changed, foe->changed));
}

// For each wire, the sum of some values over the cells that it feeds.
PF_SIMD_INLINE pf_column sum_by_wire(const outlook *side, pf_column values) {
    pf_column sum = {0};
    PF_SIMD_UNROLL for (int i = 0; i < SPAN; i++) {
        sum += from_below(side->needs[i] & values, PF_STAGES - i);
    }
    return sum;
}

// pf_forecast_gain.
PF_SIMD_INLINE pf_column gain(const pf_duel *duel, int colour, const outlook *own,
                              const outlook *foe, pf_column now) {
    return sum_by_wire(own, now - ends_own(duel, colour, own, foe, own->paints_if_fired)) &
           pf_column_is(own->power, 0);
}

// Signed counts, of which PF_DUEL_FULL_CELLS stand for 1.
PF_SIMD_INLINE void put_halves(float *entries, pf_column counts) {
    for (int row = 0; row < PF_MAX_WIRES; row++) {
        int8_t count = (int8_t)counts[row];
        count = (int8_t)(count < -PF_DUEL_FULL_CELLS ? -PF_DUEL_FULL_CELLS : count);
        count = (int8_t)(count > PF_DUEL_FULL_CELLS ? PF_DUEL_FULL_CELLS : count);
        entries[row] = (float)count / PF_DUEL_FULL_CELLS;
    }
}

PF_SIMD_INLINE void put_signs(float *entries, pf_column positive) {
    put_halves(entries, (positive & 2 * PF_DUEL_FULL_CELLS) - PF_DUEL_FULL_CELLS);
}

PF_SIMD_INLINE void put_feeds(float *entries, const outlook *side, int shot_frames) {
    pf_column full = side->lasting & ~pf_column_is(side->paints, 0);
    pf_column frames = least(side->paints | full, pf_column_all(shot_frames));
    pf_column times = ((1 - full) ^ side->changed) - side->changed;
    for (int row = 0; row < PF_MAX_WIRES; row++)
        entries[row] =
            (float)(int16_t)(frames[row] * (int8_t)times[row]) / (float)(2 * shot_frames);
}

// Gives the cells that end in the seat's colour.
PF_SIMD_INLINE pf_rows write_entries(const pf_duel *duel, int seat, float entries[][PF_MAX_WIRES]) {
    const pf_duel_rules *rules = &duel->rules;
    int colour = pf_duel_side(duel, seat), shot_frames = rules->shot_frames;
    int steps = duel->phase == PF_PHASE_CHOICE ? rules->play_steps : duel->steps_left;
    pf_column horizon =
        pf_column_all((int)pf_min(steps * rules->step_frames + rules->run_out_frames, ENDLESS));
    outlook own = look_ahead(duel, colour, horizon), foe = look_ahead(duel, !colour, horizon);
    pf_column won = ends_own(duel, colour, &own, &foe, own.paints), good = ~own.changed & 1;
    pf_column ease = -(foe.reached + foe.direct);
    put_halves(entries[PF_ENTRY_GAIN], gain(duel, colour, &own, &foe, won));
    put_halves(entries[PF_ENTRY_REACH], sum_by_wire(&own, good & own.direct));
    put_halves(entries[PF_ENTRY_HARM], sum_by_wire(&own, own.changed & 1));
    put_halves(entries[PF_ENTRY_JOINS], sum_by_wire(&own, good & ~own.direct));
    put_halves(entries[PF_ENTRY_GENERATOR], sum_by_wire(&own, (good + good) & own.lasting));
    pf_column power = least(own.power, pf_column_all(shot_frames));
    for (int row = 0; row < PF_MAX_WIRES; row++)
        entries[PF_ENTRY_POWER][row] = (float)power[row] / (float)shot_frames;
    put_signs(entries[PF_ENTRY_COLOUR], pf_column_is(pf_column_load(duel->cells), colour));
    put_signs(entries[PF_ENTRY_FORECAST], won);
    put_feeds(entries[PF_ENTRY_FEED], &own, shot_frames);
    put_feeds(entries[PF_ENTRY_FOE_FEED], &foe, shot_frames);
    put_halves(entries[PF_ENTRY_FOE_REACH], (ease ^ foe.changed) - foe.changed);
    put_halves(entries[PF_ENTRY_FOE_GAIN], gain(duel, !colour, &foe, &own, ~won));
    put_halves(entries[PF_ENTRY_FOE_CURSOR],
               pf_column_in(pf_row(duel->cursors[!seat])) & PF_DUEL_FULL_CELLS);
    if (duel->unhinted) {
        memset(entries[PF_ENTRY_GAIN], 0, sizeof entries[0]);
        memset(entries[PF_ENTRY_FORECAST], 0, sizeof entries[0]);
        memset(entries[PF_ENTRY_FOE_GAIN], 0, sizeof entries[0]);
    }
    return pf_column_where(won) & ((1U << rules->wires) - 1);
}

PF_SIMD_INLINE void write_vector(const pf_duel *duel, int seat, float *vector) {
    float entries[PF_DUEL_ROW_ENTRIES][PF_MAX_WIRES];
    float rows[1 + PF_MAX_WIRES][PADDED_ENTRIES]; // the park, and then the wires
    pf_rows won = write_entries(duel, seat, entries);
    memset(rows[0], 0, sizeof rows[0]);
    for (int row = 0; row < duel->rules.wires; row += PF_SIMD_LANES_32) {
        PF_SIMD_UNROLL for (int first = 0; first < PF_DUEL_ROW_ENTRIES; first += 4) {
            pf_simd_quad four = {0};
            PF_SIMD_UNROLL for (int i = 0; i < 4; i++) {
                if (first + i < PF_DUEL_ROW_ENTRIES)
                    four.word[i] = pf_simd_load(pf_i32v, &entries[first + i][row]);
            }
            pf_simd_store_quad(&rows[1 + row][first], sizeof rows[0], four, ~0U);
        }
    }
    pf_duel_write_board(duel, seat, won, vector);
    pf_duel_write_rows(duel, seat, rows[0], PADDED_ENTRIES, vector);
}

static void write_vectors(const char *episodes, size_t stride, int seat, float *vectors,
                          size_t apart) {
    for (int i = 0; i < DUELS; i++, episodes += stride, vectors += apart) {
        const pf_duel *duel = (const void *)((const pf_episode *)episodes)->data;
        if (duel->phase == PF_PHASE_OVER || duel->rules.shot_frames > LONGEST_SHOT)
            pf_duel_write_vector(duel, seat, vectors);
        else
            write_vector(duel, seat, vectors);
    }
}

const pf_vec_kernel PF_SIMD_NAME(pf_vec_kernel_transfer) = {&pf_game_transfer, DUELS,
                                                            .write_vectors = write_vectors};
