// Takes a census by stopping the reels one at a time, from the left.
//
// With some reels known, it plays the spin as if the others showed nothing, and notes which symbols
// on the next reel would have added to a run. Only the stops that show one are followed. All other
// stops of all the later reels change nothing but the count of scatters, and are counted together.
#define PF_SIMD_MAX_BYTES 32

#include <stdatomic.h>
#include <stdlib.h>

#include "ai/machine/census.h"
#include "ai/machine/claims.h"
#include "ai/solve/running.h"

enum { STOP_WORDS = PF_DESIGN_STOPS / 64, TASK_REELS = 2, REPORT_EVERY = 1 << 18, PROBES = 2048 };

typedef struct {
    uint32_t weights[PF_DESIGN_STOPS]; // without cascades, a window's first stop has those of all
                                       // its like
    int64_t by_scatters[PF_MACHINE_ROWS + 1];
    uint64_t landed[STOP_WORDS];                                    // the stops that have a weight
    uint64_t showing[PF_MACHINE_ROWS][PF_DESIGN_FACES][STOP_WORDS]; // those with a face in a row
} reel_index;

typedef struct {
    const pf_design *design;
    const pf_spin_rules *spin;
    int kind;
    reel_index reels[PF_MACHINE_REELS];
    pf_sum rest[PF_MACHINE_REELS + 1]
               [PF_DESIGN_CELLS + 1]; // the ways for the reels from one on to show so many scatters
    int most_scatters[PF_MACHINE_REELS + 1]; // likewise
    const pf_runner *runner;
    atomic_bool stopped;
} tree;

typedef struct {
    _Alignas(64) tree *whole;
    pf_census census;
    pf_glass glass;
    bool reports, endless;
    double done;
    uint64_t visits;
    int paid_count; // of the pays in the position at hand
    uint16_t paid[PF_PAY_NUMBERS];
    int64_t times[PF_PAY_NUMBERS], coins[PF_PAY_NUMBERS];
    int endless_stops[PF_MACHINE_REELS];
} walker;

// A position, which stands only for the ways in which the other reels add at least `least`
// scatters.
typedef struct {
    pf_sum ways;
    int known, scatters, least;
} position;

// The next reel's stops to follow: those that are wanted, and any other with `least` for the rest.
typedef struct {
    uint64_t wanted[STOP_WORDS];
    int least;
} branches;

static void index_reel(tree *whole, int number) {
    const pf_design *design = whole->design;
    const pf_reel *reel = &whole->spin->reels[number];
    reel_index *index = &whole->reels[number];
    int most = 0;
    for (int stop = 0; stop < reel->stops; stop++) {
        int like = design->fall_count ? stop : 0;
        while (reel->windows[like] != reel->windows[stop])
            like++;
        index->weights[like] += pf_reel_weight(reel, stop);
        index->by_scatters[reel->scatters[stop]] += pf_reel_weight(reel, stop);
        uint64_t bit = (uint64_t)(index->weights[stop] > 0) << stop % 64;
        index->landed[stop / 64] |= bit;
        for (int row = 0; row < design->rows; row++)
            index->showing[row][pf_window_face(reel->windows[stop], row)][stop / 64] |= bit;
        most = (int)pf_max(most, reel->scatters[stop]);
    }
    whole->most_scatters[number] = whole->most_scatters[number + 1] + most;
    for (int here = 0; here <= most; here++)
        for (int later = 0; later <= whole->most_scatters[number + 1]; later++)
            whole->rest[number][here + later] +=
                index->by_scatters[here] * whole->rest[number + 1][later];
}

static tree *plant(const pf_design *design, int kind) {
    tree *whole = calloc(1, sizeof *whole);
    if (!whole)
        return NULL;
    whole->design = design;
    whole->spin = &design->spins[kind];
    whole->kind = kind;
    whole->rest[design->reel_count][0] = 1;
    for (int number = design->reel_count - 1; number >= 0; number--)
        index_reel(whole, number);
    return whole;
}

static void note_pay(void *context, int number, int64_t coins) {
    walker *self = context;
    if (!self->times[number]++)
        self->paid[self->paid_count++] = (uint16_t)number;
    self->coins[number] += coins;
}

PF_SIMD_INLINE void count_pays(walker *self, pf_sum ways) {
    while (self->paid_count) {
        int number = self->paid[--self->paid_count];
        self->census.times[number] += ways * self->times[number];
        self->census.coins[number] += ways * self->coins[number];
        self->times[number] = self->coins[number] = 0;
    }
}

// Sets the wanted stops, and gives the weight of the others by their scatters.
PF_SIMD_INLINE void find_wanted(const tree *whole, const pf_spin_notes *notes, branches *next,
                                int64_t others[PF_MACHINE_ROWS + 1]) {
    const reel_index *index = &whole->reels[notes->known];
    const pf_reel *reel = &whole->spin->reels[notes->known];
    memcpy(others, index->by_scatters, sizeof index->by_scatters);
    for (int word = 0; word * 64 < reel->stops; word++) {
        uint64_t stops = 0;
        for (int row = 0; row < whole->design->rows; row++) {
            uint64_t wants = notes->wants[row];
            stops |= wants == UINT64_MAX ? index->landed[word] : 0;
            stops |= wants && whole->spin->wild != PF_DESIGN_NO_SYMBOL
                         ? index->showing[row][whole->spin->wild][word]
                         : 0;
            for (wants = wants == UINT64_MAX ? 0 : wants; wants; wants &= wants - 1)
                stops |= index->showing[row][__builtin_ctzll(wants)][word];
        }
        for (next->wanted[word] = stops; stops; stops &= stops - 1) {
            int stop = 64 * word + __builtin_ctzll(stops);
            others[reel->scatters[stop]] -= index->weights[stop];
        }
    }
}

// The ways for the next reel's unwanted stops, and the reels after it, to show so many scatters.
PF_SIMD_INLINE pf_sum other_ways(const tree *whole, const position *at, const int64_t *others,
                                 int scatters) {
    pf_sum ways = 0;
    int most = whole->most_scatters[at->known] - whole->most_scatters[at->known + 1];
    for (int here = 0; here <= most && here <= scatters; here++)
        ways += others[here] * whole->rest[at->known + 1][scatters - here];
    return ways * at->ways;
}

// Without cascades, scatters only add their own pay.
PF_SIMD_INLINE void settle_once(walker *self, const position *at, branches *next,
                                bool counts_pays) {
    const tree *whole = self->whole;
    const pf_design *design = whole->design;
    pf_spin_notes notes = {at->known, .paid = counts_pays ? note_pay : NULL, .context = self};
    pf_fall fall = {.multiplier = whole->spin->multiplier};
    pf_claims claims = pf_find_claims(design, whole->spin, &self->glass, at->known, false);
    pf_pay_claims(design, whole->spin, &self->glass, &claims, &fall, &notes);
    if (!next) {
        pf_census_add(&self->census,
                      fall.pay + fall.multiplier * design->scatter_pays[at->scatters],
                      design->free_spins[at->scatters], at->ways);
        if (counts_pays)
            count_pays(self, at->ways);
        return;
    }
    int64_t others[PF_MACHINE_ROWS + 1];
    find_wanted(whole, &notes, next, others);
    next->least = PF_DESIGN_CELLS + 1;
    for (int more = 0, count = at->scatters; more <= whole->most_scatters[at->known];
         more++, count++)
        pf_census_add(&self->census, fall.pay + fall.multiplier * design->scatter_pays[count],
                      design->free_spins[count], other_ways(whole, at, others, more));
}

// With cascades, scatters that win would vanish, so the ways that have enough are followed too.
PF_SIMD_INLINE void settle_falls(walker *self, const position *at, branches *next) {
    const tree *whole = self->whole;
    pf_spin_notes notes = {at->known, .paid = note_pay, .context = self};
    int seen = 0;
    pf_spin spin =
        pf_spin_play(whole->design, whole->spin, self->glass, pf_find_claims, &notes, &seen);
    pf_sum ways = next ? 0 : at->ways;
    if (next) {
        int64_t others[PF_MACHINE_ROWS + 1];
        find_wanted(whole, &notes, next, others);
        next->least = (int)pf_max(at->least, whole->design->least_scatters - seen);
        for (int more = at->least; more < next->least && more <= whole->most_scatters[at->known];
             more++)
            ways += other_ways(whole, at, others, more);
    }
    pf_census_add(&self->census, spin.pay, spin.free_spins, ways);
    count_pays(self, ways);
    if (spin.falls == PF_DESIGN_ENDLESS_FALLS && ways && !self->endless) {
        self->endless = true;
        memcpy(self->endless_stops, self->glass.stops, (size_t)at->known * sizeof(int));
        self->whole->stopped = true;
    }
}

// Counts all that a position decides. `next` is NULL once every reel is known.
PF_SIMD_INLINE void settle(walker *self, const position *at, branches *next) {
    const pf_design *design = self->whole->design;
    if (design->fall_count)
        settle_falls(self, at, next);
    else if (design->kind == PF_PAYS_PATTERNS)
        settle_once(self, at, next, true);
    else
        settle_once(self, at, next, false);
}

static __attribute__((noinline)) void settle_last(walker *self, const position *at) {
    settle(self, at, NULL);
}

// Stops the next reel. It is false if the position that makes stands for no way at all.
PF_SIMD_INLINE bool follow(walker *self, const position *at, int stop, int least, position *made) {
    const tree *whole = self->whole;
    const pf_reel *reel = &whole->spin->reels[at->known];
    self->glass.stops[at->known] = stop;
    self->glass.windows[at->known] = reel->windows[stop];
    *made = (position){at->ways * whole->reels[at->known].weights[stop], at->known + 1,
                       at->scatters + reel->scatters[stop],
                       (int)pf_max(least - reel->scatters[stop], 0)};
    return made->least <= whole->most_scatters[made->known];
}

PF_SIMD_INLINE uint64_t to_follow(const tree *whole, const position *at, const branches *next,
                                  int word) {
    return next->least <= whole->most_scatters[at->known] ? whole->reels[at->known].landed[word]
                                                          : next->wanted[word];
}

PF_SIMD_INLINE int least_after(const position *at, const branches *next, int stop) {
    return next->wanted[stop / 64] >> stop % 64 & 1 ? at->least : next->least;
}

static void visit(walker *self,
                  const position *at) { // NOLINT(misc-no-recursion): once for each reel
    tree *whole = self->whole;
    if (at->known == whole->design->reel_count) {
        settle_last(self, at);
        return;
    }
    if (++self->visits % REPORT_EVERY == 0 && self->reports &&
        pf_solve_report(whole->runner, self->done, NULL) != PF_OK)
        whole->stopped = true;
    if (atomic_load_explicit(&whole->stopped, memory_order_relaxed))
        return;
    branches next = {{0}};
    settle(self, at, &next);
    for (int word = 0; word * 64 < whole->spin->reels[at->known].stops; word++) {
        for (uint64_t stops = to_follow(whole, at, &next, word); stops; stops &= stops - 1) {
            int stop = 64 * word + __builtin_ctzll(stops);
            position made;
            if (!follow(self, at, stop, least_after(at, &next, stop), &made))
                continue;
            if (made.known == whole->design->reel_count)
                settle_last(self, &made);
            else
                visit(self, &made);
        }
    }
}

// A task is one way for the first reels to stop.
static uint64_t count_tasks(const tree *whole) {
    return (uint64_t)whole->spin->reels[0].stops *
           (whole->design->reel_count >= TASK_REELS ? whole->spin->reels[1].stops : 1);
}

static position start_task(walker *self, uint64_t task) {
    position at = {.ways = 1};
    while (at.known < TASK_REELS && at.known < self->whole->design->reel_count) {
        uint64_t stops = (uint64_t)self->whole->spin->reels[at.known].stops;
        position before = at;
        follow(self, &before, (int)(task % stops), 0, &at);
        task /= stops;
    }
    return at;
}

typedef struct {
    walker *walkers;
    pf_batch batch;
} outing;

static pf_status do_tasks(void *context, int worker, uint64_t first, size_t count,
                          pf_error *error) {
    outing *all = context;
    walker *self = &all->walkers[worker];
    for (uint64_t task = first; task < first + count; task++) {
        position at = start_task(self, task);
        self->done = (double)(task - all->batch.first) / (double)all->batch.count;
        if (at.ways)
            visit(self, &at);
    }
    if (self->endless)
        return pf_design_endless_cascade(self->whole->design, self->whole->kind,
                                         self->endless_stops, error);
    return pf_census_check(&self->census, error);
}

static pf_status take(pf_census *census, const pf_design *design, int kind, pf_shard shard,
                      const pf_runner *runner, pf_error *error) {
    pf_runner own = runner ? *runner : (pf_runner){0};
    own.threads = pf_solve_threads(runner);
    tree *whole = plant(design, kind);
    walker *walkers = aligned_alloc(_Alignof(walker), (size_t)own.threads * sizeof *walkers);
    pf_status status = whole && walkers ? PF_OK : PF_FAIL_MEMORY(error);
    if (status == PF_OK) {
        uint64_t tasks = count_tasks(whole);
        outing all = {
            walkers,
            {pf_shard_first(shard, tasks), pf_shard_size(shard, tasks), 1, do_tasks, &all, 0, 1}};
        whole->runner = runner;
        for (int i = 0; i < own.threads; i++)
            walkers[i] = (walker){.whole = whole, .reports = i == 0};
        status = pf_batch_run(&all.batch, &own, error);
        if (status == PF_STOPPED || (status == PF_OK && whole->stopped))
            status = PF_SOLVE_STOPPED(error);
        for (int i = 0; i < own.threads; i++) {
            pf_census_merge(census, &walkers[i].census, 1);
            pf_census_free(&walkers[i].census);
        }
    }
    free(walkers);
    free(whole);
    return status == PF_OK ? pf_census_check(census, error) : status;
}

// Knuth's estimate: the product of the choices along a random path stands for that whole level.
static double probe(walker *self, pf_rng *rng) {
    const tree *whole = self->whole;
    double width = (double)count_tasks(whole), total = width;
    position at = start_task(self, pf_rng_below(rng, (uint32_t)count_tasks(whole)));
    while (at.ways && at.known < whole->design->reel_count) {
        branches next = {{0}};
        position made, before = at;
        uint32_t choices = 0;
        int chosen = 0;
        settle(self, &before, &next);
        for (int stop = 0; stop < whole->spin->reels[before.known].stops; stop++)
            if (to_follow(whole, &before, &next, stop / 64) >> stop % 64 & 1 &&
                follow(self, &before, stop, least_after(&before, &next, stop), &made) &&
                pf_rng_one_in(rng, ++choices))
                chosen = stop;
        if (!choices)
            break;
        follow(self, &before, chosen, least_after(&before, &next, chosen), &at);
        total += width *= choices;
    }
    return total;
}

static double work(const pf_design *design, int kind) {
    walker self = {.whole = plant(design, kind)};
    pf_rng rng = pf_rng_seed(0);
    double sum = 0;
    for (int i = 0; self.whole && i < PROBES; i++)
        sum += probe(&self, &rng);
    pf_census_free(&self.census);
    free(self.whole);
    return sum / PROBES;
}

const pf_census_taker PF_SIMD_NAME(pf_census_taker) = {take, work};
