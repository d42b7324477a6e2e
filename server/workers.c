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

typedef struct {
    pf_task *first, *last;
    size_t size;
} queue;

typedef struct worker_pool worker_pool;

typedef struct {
    worker_pool *pool;
    pthread_t thread;
    pf_renderer *renderer;
} worker;

struct worker_pool {
    pf_workers *workers;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    queue tasks;
    size_t idle;
    bool ending;
    worker *threads; // started as they are needed
    size_t thread_count;
};

struct pf_workers {
    pf_server *server;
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

static pf_task *wait_for_task(worker_pool *own) {
    pthread_mutex_lock(&own->lock);
    own->idle++;
    while (own->tasks.size == 0 && !own->ending)
        pthread_cond_wait(&own->wake, &own->lock);
    own->idle--;
    pf_task *task = pop(&own->tasks);
    pthread_mutex_unlock(&own->lock);
    return task;
}

static void *work(void *argument) {
    worker *self = argument;
    pf_workers *workers = self->pool->workers;
    id_t thread = (id_t)syscall(SYS_gettid);
    setpriority(PRIO_PROCESS, thread,
                getpriority(PRIO_PROCESS, thread) + niceness[self->pool - workers->pools]);
    for (pf_task *task; (task = wait_for_task(self->pool));) {
        task->work(task, self->renderer);
        report(workers, &workers->finished, task);
    }
    return NULL;
}

static bool add_thread(worker_pool *own) {
    worker *added = &own->threads[own->thread_count];
    *added = (worker){.pool = own, .renderer = pf_renderer_create()};
    if (!added->renderer || pthread_create(&added->thread, NULL, work, added) != 0) {
        pf_renderer_free(added->renderer);
        return false;
    }
    own->thread_count++;
    return true;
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

void pf_task_submit(pf_server *server, pf_pool pool, pf_task *task) {
    worker_pool *own = &server->workers->pools[pool];
    pf_server_hold(server);
    pthread_mutex_lock(&own->lock);
    push(&own->tasks, task);
    bool short_handed = own->tasks.size > own->idle;
    pthread_mutex_unlock(&own->lock);
    pthread_cond_signal(&own->wake);
    size_t most = pool == PF_POOL_SLOW_READERS ? 1 : (size_t)server->config.threads;
    if (short_handed && own->thread_count < most)
        add_thread(own); // if it fails, those that are there will get to the task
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
    pthread_mutex_init(&workers->lock, NULL);
    uv_async_init(&server->loop, &workers->wake_loop, deliver);
    workers->wake_loop.data = workers;
    bool started = true;
    for (worker_pool *own = workers->pools; own < workers->pools + PF_POOLS; own++) {
        own->workers = workers;
        pthread_mutex_init(&own->lock, NULL);
        pthread_cond_init(&own->wake, NULL);
        own->threads = calloc((size_t)server->config.threads, sizeof *own->threads);
        started = started && own->threads && add_thread(own);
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
        for (size_t i = 0; i < own->thread_count; i++) {
            pthread_join(own->threads[i].thread, NULL);
            pf_renderer_free(own->threads[i].renderer);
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
        free(own->threads);
    }
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}
