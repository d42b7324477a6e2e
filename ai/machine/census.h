// A *census* counts, in whole numbers, how many ways the reels can stop lead to each result of a
// spin. So the parts of one add up exactly, in any order.
#pragma once

#include "ai/batch/batch.h"
#include "ai/batch/sums.h"
#include "sim/machine/spin.h"
#include "sim/simd/level.h"

enum { PF_CENSUS_MAX_RESULTS = 1 << 20 };

typedef struct {
    pf_sum ways; // 0 in an empty place
    int64_t pay, free_spins;
} pf_census_entry;

// A zeroed one is empty and ready.
typedef struct {
    pf_census_entry *entries; // a hash table
    size_t size, count;
    bool failed; // it ran out of memory, or past the limit
    // By the number of a pay, over all those ways. Only patterns and cascades need them.
    pf_sum times[PF_PAY_NUMBERS], coins[PF_PAY_NUMBERS];
} pf_census;

// Whether a design's pays are counted one by one, since they cannot be worked out reel by reel.
static inline bool pf_census_counts_pays(const pf_design *design) {
    return design->fall_count || design->kind == PF_PAYS_PATTERNS;
}

// The slow path of pf_census_add.
void pf_census_add_new(pf_census *census, pf_census_entry entry);

static inline size_t pf_census_place(const pf_census *census, int64_t pay, int64_t free_spins) {
    return (size_t)((uint64_t)(pay + (free_spins << 40)) * UINT64_C(0x9E3779B97F4A7C15) >> 32) &
           (census->size - 1);
}

static inline void pf_census_add(pf_census *census, int64_t pay, int64_t free_spins, pf_sum ways) {
    pf_census_entry *entry =
        census->size ? &census->entries[pf_census_place(census, pay, free_spins)] : NULL;
    if (entry && entry->pay == pay && entry->free_spins == free_spins && entry->ways)
        entry->ways += ways;
    else if (ways)
        pf_census_add_new(census, (pf_census_entry){ways, pay, free_spins});
}

// Adds another, with its pays multiplied.
void pf_census_merge(pf_census *census, const pf_census *other, int64_t multiplier);

// The failure of a census that has `failed`, or PF_OK.
pf_status pf_census_check(const pf_census *census, pf_error *error);

// Its `count` entries by free spins and then by pay, for the caller to free(); NULL without memory.
pf_census_entry *pf_census_sorted(const pf_census *census);

// Writes it, or adds what is read.
void pf_census_carry(pf_census *census, pf_sums *sums);

void pf_census_free(pf_census *census);

// Adds a shard of a kind of spin, or with a zeroed shard all of it. `runner` may be NULL.
pf_status pf_census_take(pf_census *census, const pf_design *design, int kind, pf_shard shard,
                         const pf_runner *runner, pf_error *error);

// About how many positions that looks at, in all; from random paths down its tree.
double pf_census_work(const pf_design *design, int kind);

// Those two, at one SIMD level.
typedef struct {
    __typeof__(pf_census_take) *take;
    __typeof__(pf_census_work) *work;
} pf_census_taker;
PF_SIMD_DECLARE(const pf_census_taker, pf_census_taker);
