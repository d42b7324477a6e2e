// The numbers in a design that a search may change: counts of symbols on reels, and pays.
#pragma once

#include "sim/core/rng.h"
#include "sim/machine/design.h"

typedef enum { PF_KNOB_COUNT, PF_KNOB_FREE_COUNT, PF_KNOB_PAY } pf_knob_kind;

typedef struct {
    pf_knob_kind kind;
    int subject; // a face, a symbol, or with `place` -1 a pattern
    int place;   // a reel from 0, or the length of a run
    int32_t low, high;
} pf_knob;

typedef struct {
    pf_buffer items; // of pf_knob
    size_t count;
} pf_knobs;

// Whether a "KEY=LOW..HIGH" is about counts or pays.
bool pf_knobs_take(const char *vary);

// Adds the knobs that one names. For a knob that it has already, the later range counts.
pf_status pf_knobs_add(pf_knobs *knobs, const pf_design *design, const char *vary, pf_error *error);

static inline const pf_knob *pf_knobs_at(const pf_knobs *knobs, size_t index) {
    return (const pf_knob *)knobs->items.data + index;
}

int32_t pf_knob_get(const pf_knob *knob, const pf_design *design);

// Sets it in a draft. Stops come and go at random places. False if the reel would be empty or too
// long.
bool pf_knob_set(const pf_knob *knob, pf_design *draft, int32_t value, pf_rng *rng);

// Appends its key, as in "counts.bell.2".
void pf_knob_print(const pf_knob *knob, const pf_design *design, pf_buffer *out);
