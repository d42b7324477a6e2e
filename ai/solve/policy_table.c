#include "ai/solve/policy_table.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#include "ai/solve/running.h"
#include "sim/core/clock.h"
#include "sim/core/halt.h"

// Tables that nobody holds are kept for the next episode, the latest first, within these limits.
enum { MAX_IDLE_TABLES = 16, MAX_IDLE_BYTES = 128 << 20 };

// How often a thread that waits for another's table asks whether it has been cancelled.
enum { WAIT_NS = 50 * 1000 * 1000, SECOND_NS = 1000 * 1000 * 1000 };

// Progress is not even, so only a forecast that is well over the limit ends a build.
static const double least_sample_s = 0.1, forecast_margin = 3;

typedef struct entry {
    struct entry *next;
    pf_policy_table_key key;
    pf_policy_table *table; // NULL while it is being built
    size_t holders;
} entry;

static struct {
    pthread_mutex_t lock; // over the list and all its entries
    pthread_cond_t built;
    entry *first;
} cache = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, NULL};

// The link to the key's entry, or the empty one at the end of the list.
static entry **find(const pf_policy_table_key *key) {
    entry **link = &cache.first;
    for (; *link; link = &(*link)->next) {
        const pf_policy_table_key *other = &(*link)->key;
        if (other->game == key->game &&
            memcmp(&other->parameters, &key->parameters, sizeof key->parameters) == 0 &&
            other->seat == key->seat &&
            memcmp(&other->options, &key->options, sizeof key->options) == 0)
            break;
    }
    return link;
}

static void drop(entry **link) {
    entry *dropped = *link;
    *link = dropped->next;
    free(dropped->table);
    free(dropped);
}

// Waits a little for a table to be built. The lock is held before and after, but not in between.
static pf_status wait_briefly(const pf_runner *runner, pf_error *error) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + WAIT_NS) / SECOND_NS;
    until.tv_nsec = (until.tv_nsec + WAIT_NS) % SECOND_NS;
    pthread_cond_timedwait(&cache.built, &cache.lock, &until);
    pthread_mutex_unlock(&cache.lock);
    pf_status status = pf_solve_report(runner, 0, error);
    pthread_mutex_lock(&cache.lock);
    return status;
}

// Holds the key's entry. If that has no table, it is new, and the caller must build one.
static pf_status claim(const pf_policy_table_key *key, const pf_runner *runner, entry **held,
                       pf_error *error) {
    entry **link;
    while (*(link = find(key)) && !(*link)->table)
        PF_TRY(wait_briefly(runner, error));
    if (!*link && !(*link = calloc(1, sizeof **link)))
        return PF_FAIL_MEMORY(error);
    *held = *link;
    (*held)->key = *key;
    (*held)->holders++;
    return PF_OK;
}

// A build's own runner, which foresees its cost from its progress.
typedef struct {
    pf_runner runner;
    const pf_runner *given;
    double started_s, foreseen_s; // the latter once it is too much
} forecast;

static bool foresee(void *context, double done) {
    forecast *self = context;
    double most_s = pf_thread_halt ? pf_thread_halt->most_s : 0;
    double used_s = most_s > 0 && done > 0 ? pf_clock_thread_s() - self->started_s : 0;
    if (used_s > least_sample_s && used_s / done > forecast_margin * most_s)
        self->foreseen_s = used_s / done * self->runner.threads;
    return self->foreseen_s == 0 && pf_solve_report(self->given, done, NULL) == PF_OK;
}

static pf_status build_within_limits(const pf_policy_table_key *key, pf_policy_table_builder *build,
                                     const pf_runner *runner, pf_policy_table **table,
                                     pf_error *error) {
    forecast self = {{pf_solve_threads(runner), foresee, &self}, runner, pf_clock_thread_s()};
    pf_status status = build(key, &self.runner, table, error);
    if (self.foreseen_s == 0 && !pf_halted())
        return status;
    if (status == PF_OK)
        free(*table);
    *table = NULL;
    PF_TRY(pf_halt_check(error));
    return PF_FAIL(error, PF_LIMIT, NULL,
                   "solving that would take about %.0f s of processor time, and the limit is "
                   "%.3g s (client_work_ms)",
                   self.foreseen_s, pf_thread_halt->most_s);
}

pf_status pf_policy_table_open(const pf_policy_table_key *key, pf_policy_table_builder *build,
                               const pf_runner *runner, const void **table, pf_error *error) {
    entry *held = NULL;
    pthread_mutex_lock(&cache.lock);
    pf_status status = claim(key, runner, &held, error);
    pf_policy_table *found = held ? held->table : NULL;
    pthread_mutex_unlock(&cache.lock);
    if (held && !found) {
        status = build_within_limits(key, build, runner, &found, error);
        pthread_mutex_lock(&cache.lock);
        held->table = found;
        entry **link = find(key);
        if (status != PF_OK && *link)
            drop(link); // whoever waits for it then tries for itself
        pthread_cond_broadcast(&cache.built);
        pthread_mutex_unlock(&cache.lock);
    }
    *table = status == PF_OK ? found : NULL;
    return status;
}

static void trim(void) {
    size_t tables = 0, bytes = 0;
    for (entry **link = &cache.first; *link;) {
        bool idle = !(*link)->holders;
        tables += idle;
        bytes += idle ? (*link)->table->size : 0;
        if (idle && (tables > MAX_IDLE_TABLES || bytes > MAX_IDLE_BYTES))
            drop(link);
        else
            link = &(*link)->next;
    }
}

void pf_policy_table_release(const void *table) {
    pthread_mutex_lock(&cache.lock);
    entry **link = &cache.first;
    while (*link && (*link)->table != table)
        link = &(*link)->next;
    entry *released = table ? *link : NULL;
    if (released) {
        released->holders--;
        *link = released->next;
        released->next = cache.first;
        cache.first = released;
        trim();
    }
    pthread_mutex_unlock(&cache.lock);
}

bool pf_policy_table_is_ready(const pf_policy_table_key *key) {
    pthread_mutex_lock(&cache.lock);
    const entry *found = *find(key);
    bool ready = found && found->table;
    pthread_mutex_unlock(&cache.lock);
    return ready;
}
