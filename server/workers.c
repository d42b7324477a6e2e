// Pools of worker threads, and the queue by which they report to the loop. libuv's own pool has
// one queue for short and long work alike, and no place for a renderer.
#include "server/workers.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "server/core.h"

// Above the loop's. When every core is busy the loop comes first, since all clients wait for it.
static const int niceness[PF_POOLS] = {
    [PF_POOL_QUICK] = 5,         [PF_POOL_SLOW] = 5,        [PF_POOL_SPECTATORS] = 10,
    [PF_POOL_SLOW_READERS] = 10, [PF_POOL_BACKGROUND] = 19,
};

enum { DEMOTED_NICENESS = 15 };

typedef struct {
    pf_task *first, *last;
    size_t size;
} queue;

typedef struct worker_pool worker_pool;

typedef struct pf_worker {
    worker_pool *pool;
    pthread_t thread;
    id_t id;
    pf_renderer *renderer;
    uint64_t before_ns; // its processor time before this task
    bool demoted;       // a thread cannot regain its priority, so it ends with this task
    pf_link link;
    pf_task farewell;
} worker;

struct worker_pool {
    pf_workers *workers;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    queue tasks;
    size_t idle;
    bool ending;
    pf_list threads;     // started as they are needed
    size_t thread_count; // but for the demoted
    pf_renderer *spare;  // of the last thread that ended, with the art that it has prepared
};

struct pf_workers {
    pf_server *server;
    int niceness; // the loop's
    worker_pool pools[PF_POOLS];
    uv_async_t wake_loop;
    pthread_mutex_t lock;
    queue finished, posted;
};

static void push(queue *tasks, pf_task *task) {
    task->next = NULL;
    *(tasks->size++ ? &tasks->last->next : &tasks->first) = task;
    tasks->last = task;
}

static pf_task *pop(queue *tasks) {
    if (tasks->size == 0)
        return NULL;
    pf_task *task = tasks->first;
    tasks->first = task->next;
    tasks->size--;
    return task;
}

static void report(pf_workers *workers, queue *tasks, pf_task *task) {
    pthread_mutex_lock(&workers->lock);
    push(tasks, task);
    pthread_mutex_unlock(&workers->lock);
    uv_async_send(&workers->wake_loop);
}

static uint64_t clock_ns(pthread_t thread) {
    clockid_t clock;
    struct timespec used = {0};
    if (pthread_getcpuclockid(thread, &clock) == 0)
        clock_gettime(clock, &used);
    return (uint64_t)used.tv_sec * 1000000000 + (uint64_t)used.tv_nsec;
}

// The lock is held before and after.
static pf_task *wait_for_task(worker_pool *own) {
    while (own->tasks.size == 0 && !own->ending)
        pthread_cond_wait(&own->wake, &own->lock);
    own->idle--;
    return pop(&own->tasks);
}

static void join(worker *ended) {
    pthread_join(ended->thread, NULL);
    pf_list_remove(&ended->pool->threads, &ended->link);
    pf_renderer_free(ended->pool->spare);
    ended->pool->spare = ended->renderer;
    free(ended);
}

static void on_farewell(pf_task *task) {
    join(PF_OWNER(task, worker, farewell));
}

static void *work(void *argument) {
    worker *self = argument;
    worker_pool *own = self->pool;
    pf_workers *workers = own->workers;
    self->id = (id_t)syscall(SYS_gettid);
    setpriority(PRIO_PROCESS, self->id, workers->niceness + niceness[own - workers->pools]);
    pthread_mutex_lock(&own->lock);
    for (pf_task *task; !self->demoted && (task = wait_for_task(own));) {
        task->worker = self;
        self->before_ns = clock_ns(pthread_self());
        pthread_mutex_unlock(&own->lock);
        pf_thread_halt = task->halt;
        task->work(task, self->renderer);
        pthread_mutex_lock(&own->lock);
        task->worker = NULL;
        task->used_ns = clock_ns(pthread_self()) - self->before_ns;
        own->idle += !self->demoted;
        pthread_mutex_unlock(&own->lock);
        if (self->demoted) // first, so that the daemon cannot stop in between
            report(workers, &workers->posted, &self->farewell);
        report(workers, &workers->finished, task);
        pthread_mutex_lock(&own->lock);
    }
    pthread_mutex_unlock(&own->lock);
    return NULL;
}

static bool add_thread(worker_pool *own) {
    worker *added = malloc(sizeof *added);
    if (!added)
        return false;
    *added = (worker){own, .renderer = own->spare ? own->spare : pf_renderer_create(),
                      .farewell.done = on_farewell};
    own->spare = NULL;
    pthread_mutex_lock(&own->lock);
    bool started = added->renderer && pthread_create(&added->thread, NULL, work, added) == 0;
    own->idle += started;
    pthread_mutex_unlock(&own->lock);
    if (!started) {
        pf_renderer_free(added->renderer);
        free(added);
        return false;
    }
    pf_list_add(&own->threads, &added->link);
    own->thread_count++;
    return true;
}

uint64_t pf_task_used_ns(pf_server *server, pf_pool pool, const pf_task *task) {
    worker_pool *own = &server->workers->pools[pool];
    pthread_mutex_lock(&own->lock);
    const worker *busy = task->worker;
    uint64_t used_ns = busy ? clock_ns(busy->thread) - busy->before_ns : task->used_ns;
    pthread_mutex_unlock(&own->lock);
    return used_ns + (task->halt ? task->halt->helped_ns : 0);
}

bool pf_task_demote(pf_server *server, pf_pool pool, const pf_task *task) {
    worker_pool *own = &server->workers->pools[pool];
    pthread_mutex_lock(&own->lock);
    worker *busy = task->worker;
    if (busy) {
        busy->demoted = true;
        own->thread_count--;
        setpriority(PRIO_PROCESS, busy->id, server->workers->niceness + DEMOTED_NICENESS);
    }
    bool short_handed = own->idle <= own->tasks.size;
    pthread_mutex_unlock(&own->lock);
    if (busy && short_handed)
        add_thread(own);
    return busy != NULL;
}

// Wake-ups coalesce, so each takes all that is there.
static void deliver(uv_async_t *handle) {
    pf_workers *workers = handle->data;
    pthread_mutex_lock(&workers->lock);
    queue finished = workers->finished, posted = workers->posted;
    workers->finished = workers->posted = (queue){0};
    pthread_mutex_unlock(&workers->lock);
    for (pf_task *task; (task = pop(&posted));)
        task->done(task);
    for (pf_task *task; (task = pop(&finished));) {
        task->done(task);
        pf_server_release(workers->server);
    }
}

static void submit(pf_server *server, pf_pool pool, pf_task *task, size_t most) {
    worker_pool *own = &server->workers->pools[pool];
    pf_server_hold(server);
    pthread_mutex_lock(&own->lock);
    push(&own->tasks, task);
    bool short_handed = own->tasks.size > own->idle;
    pthread_mutex_unlock(&own->lock);
    pthread_cond_signal(&own->wake);
    if (short_handed && own->thread_count < most)
        add_thread(own); // if it fails, those that are there will get to the task
}

void pf_task_submit(pf_server *server, pf_pool pool, pf_task *task) {
    submit(server, pool, task, pool == PF_POOL_SLOW_READERS ? 1 : (size_t)server->config.threads);
}

void pf_task_start(pf_server *server, pf_pool pool, pf_task *task) {
    submit(server, pool, task, SIZE_MAX);
}

void pf_task_post(pf_server *server, pf_task *task) {
    report(server->workers, &server->workers->posted, task);
}

pf_status pf_workers_start(pf_server *server, pf_error *error) {
    pf_workers *workers = calloc(1, sizeof *workers);
    if (!workers)
        return PF_FAIL_MEMORY(error);
    server->workers = workers;
    workers->server = server;
    workers->niceness = getpriority(PRIO_PROCESS, 0);
    pthread_mutex_init(&workers->lock, NULL);
    uv_async_init(&server->loop, &workers->wake_loop, deliver);
    workers->wake_loop.data = workers;
    bool started = true;
    for (worker_pool *own = workers->pools; own < workers->pools + PF_POOLS; own++) {
        own->workers = workers;
        pthread_mutex_init(&own->lock, NULL);
        pthread_cond_init(&own->wake, NULL);
        started = started && add_thread(own);
    }
    return started ? PF_OK : PF_FAIL(error, PF_NO_MEMORY, NULL, "cannot start a worker thread");
}

void pf_workers_stop(pf_server *server) {
    pf_workers *workers = server->workers;
    if (!workers)
        return;
    for (worker_pool *own = workers->pools; own < workers->pools + PF_POOLS; own++) {
        pthread_mutex_lock(&own->lock);
        own->ending = true;
        pthread_mutex_unlock(&own->lock);
        pthread_cond_broadcast(&own->wake);
        for (pf_link *link = own->threads.first, *next; link; link = next) {
            next = link->next;
            join(PF_OWNER(link, worker, link));
        }
    }
    deliver(&workers->wake_loop);
    uv_close((uv_handle_t *)&workers->wake_loop, NULL);
}

void pf_workers_free(pf_workers *workers) {
    if (!workers)
        return;
    for (worker_pool *own = workers->pools; own < workers->pools + PF_POOLS; own++) {
        pthread_mutex_destroy(&own->lock);
        pthread_cond_destroy(&own->wake);
        pf_renderer_free(own->spare);
    }
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}
