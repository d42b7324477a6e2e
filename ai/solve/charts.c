#include "ai/solve/charts.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#include "ai/solve/running.h"

// Charts that nobody holds are kept for the next episode, the latest first, within these limits.
enum { MAX_IDLE_CHARTS = 16, MAX_IDLE_BYTES = 128 << 20 };

// How often a thread that waits for another's chart asks whether it has been cancelled.
enum { WAIT_NS = 50 * 1000 * 1000, SECOND_NS = 1000 * 1000 * 1000 };

typedef struct entry {
    struct entry *next;
    pf_chart_key key;
    pf_chart *chart; // NULL while it is being built
    size_t holders;
} entry;

static struct {
    pthread_mutex_t lock; // over the list and all its entries
    pthread_cond_t built;
    entry *first;
} cache = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, NULL};

static bool has_chart(const pf_policy *policy) {
    return policy->kind && policy->kind->prepare == pf_chart_prepare;
}

static pf_chart_key key_of(const pf_policy *policy, const pf_options *options, int seat) {
    bool responds = policy->kind == &pf_policy_double_dare_optimal;
    int32_t against = responds ? policy->parameters.values[0] : PF_AGAINST_OPTIMAL;
    return (pf_chart_key){policy->game, *options, against,
                          against == PF_AGAINST_OPTIMAL ? 0 : seat};
}

// The link to the key's entry, or the empty one at the end of the list.
static entry **find(const pf_chart_key *key) {
    entry **link = &cache.first;
    for (; *link; link = &(*link)->next) {
        const pf_chart_key *other = &(*link)->key;
        if (other->game == key->game && other->against == key->against &&
            other->seat == key->seat &&
            memcmp(&other->options, &key->options, sizeof key->options) == 0)
            break;
    }
    return link;
}

static void drop(entry **link) {
    entry *dropped = *link;
    *link = dropped->next;
    free(dropped->chart);
    free(dropped);
}

// Waits a little for a chart to be built. The lock is held before and after, but not in between.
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

// Holds the key's entry. If that has no chart, it is new, and the caller must build one.
static pf_status claim(const pf_chart_key *key, const pf_runner *runner, entry **held,
                       pf_error *error) {
    entry **link;
    while (*(link = find(key)) && !(*link)->chart)
        PF_TRY(wait_briefly(runner, error));
    if (!*link && !(*link = calloc(1, sizeof **link)))
        return PF_FAIL_MEMORY(error);
    *held = *link;
    (*held)->key = *key;
    (*held)->holders++;
    return PF_OK;
}

static pf_status open_chart(const pf_policy *policy, const pf_options *options, int seat,
                            const pf_runner *runner, const void **opened, pf_error *error) {
    pf_chart_key key = key_of(policy, options, seat);
    entry *held = NULL;
    pthread_mutex_lock(&cache.lock);
    pf_status status = claim(&key, runner, &held, error);
    pf_chart *chart = held ? held->chart : NULL;
    pthread_mutex_unlock(&cache.lock);
    if (held && !chart) {
        bool dare = policy->kind == &pf_policy_double_dare_optimal;
        status = (dare ? pf_double_dare_chart : pf_take_it_chart)(&key, runner, &chart, error);
        pthread_mutex_lock(&cache.lock);
        held->chart = chart;
        entry **link = find(&key);
        if (status != PF_OK && *link)
            drop(link); // whoever waits for it then tries for itself
        pthread_cond_broadcast(&cache.built);
        pthread_mutex_unlock(&cache.lock);
    }
    *opened = status == PF_OK ? chart : NULL;
    return status;
}

pf_status pf_chart_prepare(pf_policy *policy, const pf_options *options, int seat,
                           pf_error *error) {
    return open_chart(policy, options, seat, NULL, &policy->table, error);
}

static void trim(void) {
    size_t charts = 0, bytes = 0;
    for (entry **link = &cache.first; *link;) {
        bool idle = !(*link)->holders;
        charts += idle;
        bytes += idle ? (*link)->chart->size : 0;
        if (idle && (charts > MAX_IDLE_CHARTS || bytes > MAX_IDLE_BYTES))
            drop(link);
        else
            link = &(*link)->next;
    }
}

void pf_chart_release(const void *chart) {
    pthread_mutex_lock(&cache.lock);
    entry **link = &cache.first;
    while (*link && (*link)->chart != chart)
        link = &(*link)->next;
    entry *released = chart ? *link : NULL;
    if (released) {
        released->holders--;
        *link = released->next;
        released->next = cache.first;
        cache.first = released;
        trim();
    }
    pthread_mutex_unlock(&cache.lock);
}

static bool is_ready(const pf_setup *setup, int seat) {
    if (!has_chart(&setup->policies[seat]))
        return true;
    pf_chart_key key = key_of(&setup->policies[seat], &setup->options, seat);
    pthread_mutex_lock(&cache.lock);
    const entry *found = *find(&key);
    bool ready = found && found->chart;
    pthread_mutex_unlock(&cache.lock);
    return ready;
}

bool pf_charts_are_ready(const pf_setup *setup) {
    return is_ready(setup, 0) && is_ready(setup, 1);
}

pf_status pf_charts_open(const pf_setup *setup, const pf_runner *runner,
                         const void *charts[PF_MAX_SEATS], pf_error *error) {
    const pf_policy *policies = setup->policies;
    bool two = has_chart(&policies[0]) && has_chart(&policies[1]) &&
               (key_of(&policies[0], &setup->options, 0).against != PF_AGAINST_OPTIMAL ||
                key_of(&policies[1], &setup->options, 1).against != PF_AGAINST_OPTIMAL);
    pf_status status = PF_OK;
    charts[0] = charts[1] = NULL;
    for (int seat = 0; seat < PF_MAX_SEATS && status == PF_OK; seat++) {
        pf_solve_stage stage;
        if (has_chart(&policies[seat]))
            status = open_chart(&policies[seat], &setup->options, seat,
                                pf_solve_stage_start(&stage, runner, two ? seat : 0, 1 + two),
                                &charts[seat], error);
    }
    if (status != PF_OK)
        pf_charts_close(charts);
    return status;
}

void pf_charts_close(const void *charts[PF_MAX_SEATS]) {
    for (int seat = 0; seat < PF_MAX_SEATS; seat++) {
        pf_chart_release(charts[seat]);
        charts[seat] = NULL;
    }
}
