#include "clients/python/native/pool.h"

#include <pthread.h>
#include <signal.h>

#include "sim/core/clock.h"

// Waking a thread takes longer than a small step, so one that waits first watches for a while.
static const double SPIN_S = 100e-6;

static struct {
    pthread_mutex_t lock;
    pthread_cond_t posted, left;
    pool_job *_Atomic first; // of the jobs that want more helpers
    pthread_t threads[POOL_MAX_THREADS];
    int count, asleep;
    atomic_int waiting; // for helpers to leave
    atomic_bool ending;
} pool = {PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP, PTHREAD_COND_INITIALIZER,
          PTHREAD_COND_INITIALIZER};

static pthread_key_t renderer_key;

pf_renderer *pool_renderer(void) {
    pf_renderer *renderer = pthread_getspecific(renderer_key);
    if (renderer)
        return renderer;
    renderer = pf_renderer_create();
    if (pthread_setspecific(renderer_key, renderer) == 0)
        return renderer;
    pf_renderer_free(renderer);
    return NULL;
}

// Pauses, and says whether to go on watching. `*until` starts as 0.
static bool spin(double *until) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
    double now = pf_clock_s();
    *until = *until > 0 ? *until : now + SPIN_S;
    return now < *until;
}

static size_t work(pool_job *job, int own, pf_renderer *renderer) {
    const pool_desc desc = job->desc;
    size_t done = 0;
    for (int i = 0; i < desc.threads; i++) {
        int share = (own + i) % desc.threads;
        atomic_size_t *next = &job->shares[share].next;
        for (size_t first, end = job->shares[share].end;
             (first = atomic_fetch_add_explicit(next, desc.piece, memory_order_relaxed)) < end;) {
            size_t count = (size_t)pf_min(desc.piece, end - first);
            desc.work(job, first, count, renderer);
            done += count;
        }
    }
    return done;
}

// With the lock.
static void unlist(pool_job *job) {
    if (pool.first == job)
        pool.first = job->next;
    for (pool_job *each = pool.first; each; each = each->next)
        if (each->next == job)
            each->next = job->next;
}

// Waits for a job to join; NULL when the pool is ending.
static pool_job *join_job(int *share) {
    for (double until = 0; !pool.first && !pool.ending && spin(&until);)
        continue;
    pthread_mutex_lock(&pool.lock);
    if (!pool.first && !pool.ending) {
        pool.asleep++;
        pthread_cond_wait(&pool.posted, &pool.lock);
        pool.asleep--;
    }
    pool_job *job = pool.ending ? NULL : pool.first;
    if (job) {
        job->working++;
        if ((*share = ++job->helpers) == job->desc.threads - 1)
            unlist(job);
    }
    pthread_mutex_unlock(&pool.lock);
    return job;
}

static void *help(void *unused) {
    while (!pool.ending) {
        int share = 0;
        pool_job *job = join_job(&share);
        if (!job)
            continue;
        pf_renderer *renderer = job->desc.draws ? pool_renderer() : NULL;
        if (renderer || !job->desc.draws)
            work(job, share, renderer);
        job->working--; // after this, the job may be gone
        if (pool.waiting) {
            pthread_mutex_lock(&pool.lock);
            pthread_cond_broadcast(&pool.left);
            pthread_mutex_unlock(&pool.lock);
        }
    }
    return unused;
}

// With the lock. If a thread cannot be started, the caller does its share. Signals are Python's.
static void start_threads(int wanted) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (pool.count < wanted && pthread_create(&pool.threads[pool.count], NULL, help, NULL) == 0)
        pthread_setname_np(pool.threads[pool.count++], "playfield");
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void pool_post(pool_job *job, const pool_desc *desc) {
    size_t pieces = (desc->count + desc->piece - 1) / desc->piece;
    int threads = (int)pf_clamp(desc->threads, 1, POOL_MAX_THREADS);
    job->desc = *desc;
    job->desc.threads = threads;
    job->helpers = 0;
    job->next = NULL;
    atomic_init(&job->working, 0);
    for (int i = 0; i < threads; i++) {
        atomic_init(&job->shares[i].next, pieces * i / threads * desc->piece);
        job->shares[i].end = (size_t)pf_min(pieces * (i + 1) / threads * desc->piece, desc->count);
    }
    if (threads == 1)
        return;
    pthread_mutex_lock(&pool.lock);
    if (pool.count < threads - 1 && !pool.ending)
        start_threads(threads - 1);
    pool_job *last = pool.first;
    while (last && last->next)
        last = last->next;
    if (last)
        last->next = job;
    else
        pool.first = job;
    int to_wake = (int)pf_min(pool.asleep, threads - 1);
    pthread_mutex_unlock(&pool.lock);
    while (to_wake--)
        pthread_cond_signal(&pool.posted);
}

size_t pool_finish(pool_job *job, pf_renderer *renderer) {
    size_t done = renderer || !job->desc.draws ? work(job, 0, renderer) : 0;
    if (job->desc.threads == 1)
        return done;
    pthread_mutex_lock(&pool.lock);
    unlist(job);
    pthread_mutex_unlock(&pool.lock);
    for (double until = 0; job->working && spin(&until);)
        continue;
    if (job->working) {
        pthread_mutex_lock(&pool.lock);
        for (pool.waiting++; job->working;)
            pthread_cond_wait(&pool.left, &pool.lock);
        pool.waiting--;
        pthread_mutex_unlock(&pool.lock);
    }
    return done;
}

// A helper finishes the job that it has joined. So the child gets no half-stepped game and no lock
// that is held, and Python finds no thread to warn of.
static void before_fork(void) {
    pthread_mutex_lock(&pool.lock);
    int count = pool.count;
    pool.count = 0;
    pool.ending = true;
    pthread_cond_broadcast(&pool.posted);
    pthread_mutex_unlock(&pool.lock);
    while (count)
        pthread_join(pool.threads[--count], NULL);
    pthread_mutex_lock(&pool.lock);
    pool.ending = false;
}

static void in_parent(void) {
    pthread_mutex_unlock(&pool.lock);
}

// The parent's other threads may have listed jobs, or be waiting.
static void in_child(void) {
    pool.first = NULL;
    pool.waiting = 0;
    pool.left = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    pthread_mutex_unlock(&pool.lock);
}

static void free_renderer(void *renderer) {
    pf_renderer_free(renderer);
}

__attribute__((constructor)) static void set_up(void) {
    pthread_key_create(&renderer_key, free_renderer);
    pthread_atfork(before_fork, in_parent, in_child);
}
