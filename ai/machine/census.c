#include "ai/machine/census.h"

#include <stdlib.h>

enum { FIRST_SIZE = 1024 };

static pf_census_entry *find(const pf_census *census, pf_census_entry wanted) {
    for (size_t at = pf_census_place(census, wanted.pay, wanted.free_spins);;
         at = (at + 1) & (census->size - 1)) {
        pf_census_entry *entry = &census->entries[at];
        if (!entry->ways || (entry->pay == wanted.pay && entry->free_spins == wanted.free_spins))
            return entry;
    }
}

static bool grow(pf_census *census) {
    pf_census_entry *old = census->entries;
    size_t old_size = census->size, size = old_size ? 2 * old_size : FIRST_SIZE;
    pf_census_entry *entries =
        census->count < PF_CENSUS_MAX_RESULTS ? calloc(size, sizeof *entries) : NULL;
    if (!entries)
        return false;
    census->entries = entries;
    census->size = size;
    for (size_t i = 0; old && i < old_size; i++)
        if (old[i].ways)
            *find(census, old[i]) = old[i];
    free(old);
    return true;
}

void pf_census_add_new(pf_census *census, pf_census_entry entry) {
    bool full = !census->entries || 2 * census->count >= census->size;
    census->failed = census->failed || (full && !grow(census));
    if (census->failed)
        return;
    pf_census_entry *place = find(census, entry);
    census->count += !place->ways;
    entry.ways += place->ways;
    *place = entry;
}

void pf_census_merge(pf_census *census, const pf_census *other, int64_t multiplier) {
    census->failed |= other->failed;
    for (size_t i = 0; i < other->size; i++)
        pf_census_add(census, other->entries[i].pay * multiplier, other->entries[i].free_spins,
                      other->entries[i].ways);
    for (size_t i = 0; i < PF_PAY_NUMBERS; i++) {
        census->times[i] += other->times[i];
        census->coins[i] += other->coins[i] * multiplier;
    }
}

pf_status pf_census_check(const pf_census *census, pf_error *error) {
    if (census->failed && census->count >= PF_CENSUS_MAX_RESULTS)
        return PF_FAIL(error, PF_LIMIT, "options",
                       "a spin of this design has more than %d different results; use odds",
                       PF_CENSUS_MAX_RESULTS);
    return census->failed ? PF_FAIL_MEMORY(error) : PF_OK;
}

static int by_result(const void *left, const void *right) {
    const pf_census_entry *a = left, *b = right;
    return pf_sign(a->free_spins != b->free_spins ? a->free_spins - b->free_spins
                                                  : a->pay - b->pay);
}

pf_census_entry *pf_census_sorted(const pf_census *census) {
    pf_census_entry *sorted = malloc((census->count + 1) * sizeof *sorted);
    for (size_t i = 0, count = 0; sorted && i < census->size; i++)
        if (census->entries[i].ways)
            sorted[count++] = census->entries[i];
    if (sorted)
        qsort(sorted, census->count, sizeof *sorted, by_result);
    return sorted;
}

// What is read may be anything until its hash has been checked, so it is kept within bounds.
static pf_sum carry(pf_sums *sums, pf_sum value, int bits) {
    pf_sums_wide(sums, &value);
    sums->damaged |= value < 0 || value >> bits;
    return sums->damaged ? 0 : value;
}

void pf_census_carry(pf_census *census, pf_sums *sums) {
    pf_census_entry *sorted = sums->json ? pf_census_sorted(census) : NULL;
    size_t count = sorted ? census->count : 0;
    census->failed |= sums->json && !sorted;
    pf_sums_index(sums, &count, PF_CENSUS_MAX_RESULTS + 1);
    for (size_t i = 0; i < count && !sums->damaged; i++) {
        pf_census_entry entry = sorted ? sorted[i] : (pf_census_entry){0};
        entry.pay = (int64_t)carry(sums, entry.pay, 50);
        entry.free_spins = (int64_t)carry(sums, entry.free_spins, 20);
        entry.ways = carry(sums, entry.ways, 84);
        if (!sums->json)
            pf_census_add(census, entry.pay, entry.free_spins, entry.ways);
    }
    free(sorted);
    for (size_t i = 0; i < PF_PAY_NUMBERS; i++) {
        pf_sum times = carry(sums, census->times[i], 110),
               coins = times ? carry(sums, census->coins[i], 114) : 0;
        census->times[i] += sums->json ? 0 : times;
        census->coins[i] += sums->json ? 0 : coins;
    }
}

void pf_census_free(pf_census *census) {
    free(census->entries);
    *census = (pf_census){0};
}

pf_status pf_census_take(pf_census *census, const pf_design *design, int kind, pf_shard shard,
                         const pf_runner *runner, pf_error *error) {
    return PF_SIMD_CHOOSE(pf_census_taker, pf_simd_chosen())
        ->take(census, design, kind, shard, runner, error);
}

double pf_census_work(const pf_design *design, int kind) {
    return PF_SIMD_CHOOSE(pf_census_taker, pf_simd_chosen())->work(design, kind);
}
