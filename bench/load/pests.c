#include "bench/load/pests.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "bench/support/bench.h"
#include "sim/core/clock.h"

enum {
    FLOOD_BYTES = 64 * 1024, // offered to each connection on each round
    ROUND_US = 100000,
    PICTURES_EVERY = 4,  // of the deaf
    LONG_LINE_EVERY = 8, // of the stammerers
    LONG_LINE_BYTES = 2 << 20,
    VANISHER_INSTANCES = 5,
    NICENESS = 5,
};

typedef struct {
    pf_remote remote;
    pf_buffer flood; // sent round and round
    size_t sent;
    size_t hurry_bytes; // after this many, it sends one byte a round
} pest;

static pest pests[DEAF + STAMMERERS];
static const test_daemon *target;
static pthread_t thread;
static atomic_bool stopping;

static size_t token_of(size_t number) {
    return PLAYER_TOKENS + number % (PEST_TOKENS - 1); // the last is the vanishers'
}

static void join_deaf(pest *one, size_t number) {
    handle env;
    char line[REQUEST_SIZE];
    one->remote = peer_open(target, token_of(number), number, &env, 1);
    peer_request(line, "env.observe", &env, number % PICTURES_EVERY ? "" : ",\"observe\":\"rgb\"");
    while (one->flood.size < FLOOD_BYTES)
        pf_buffer_puts(&one->flood, line);
    one->hurry_bytes = SIZE_MAX;
}

static void join_stammerer(pest *one, size_t number) {
    static const char start[] = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"";
    pf_error error;
    one->remote = peer_open(target, token_of(number), 0, NULL, 0);
    bench_check(pf_remote_send(&one->remote, start, strlen(start), &error), &error);
    pf_buffer_fill(&one->flood, 'x', FLOOD_BYTES);
    one->hurry_bytes = number % LONG_LINE_EVERY ? 0 : LONG_LINE_BYTES;
}

void pests_join(const test_daemon *daemon) {
    target = daemon;
    for (size_t i = 0; i < PF_COUNT(pests); i++) {
        (i < DEAF ? join_deaf : join_stammerer)(&pests[i], i);
        // What the daemon has not taken would wait on the client's machine, not in gigabytes here.
        setsockopt(pests[i].remote.socket, SOL_SOCKET, SO_SNDBUF, &(int){FLOOD_BYTES}, sizeof(int));
    }
}

static void pester(pest *one) {
    size_t at = one->sent % one->flood.size;
    ssize_t sent =
        send(one->remote.socket, one->flood.data + at,
             one->sent < one->hurry_bytes ? one->flood.size - at : 1, MSG_DONTWAIT | MSG_NOSIGNAL);
    bench_require(sent > 0 || errno == EAGAIN, "the daemon dropped a slow client");
    one->sent += sent > 0 ? (size_t)sent : 0;
}

static void come_and_vanish(size_t number) {
    handle envs[VANISHER_INSTANCES];
    pf_remote remote =
        peer_open(target, PLAYER_TOKENS + PEST_TOKENS - 1, number, envs, VANISHER_INSTANCES);
    for (size_t i = 0; i < VANISHER_INSTANCES; i++) {
        char line[REQUEST_SIZE];
        size_t size = peer_request(line, "env.step", &envs[i], ",\"action\":0");
        pf_error error;
        bench_check(
            pf_remote_send(&remote, line, i + 1 < VANISHER_INSTANCES ? size : size / 2, &error),
            &error);
    }
    (number % 2 ? peer_vanish : pf_remote_close)(&remote);
}

static void *run(__attribute__((unused)) void *argument) {
    // Real pests would spend their own processors, not the daemon's or the players'.
    setpriority(PRIO_PROCESS, (id_t)syscall(SYS_gettid), NICENESS);
    size_t vanished = 0;
    for (double start_s = pf_clock_s(); !stopping; usleep(ROUND_US)) {
        for (size_t i = 0; i < PF_COUNT(pests); i++)
            pester(&pests[i]);
        for (double due = (pf_clock_s() - start_s) * VANISHERS_A_SECOND;
             (double)vanished < due && !stopping;)
            come_and_vanish(vanished++);
    }
    return NULL;
}

void pests_start(void) {
    bench_require(pthread_create(&thread, NULL, run, NULL) == 0, "a thread cannot be started");
}

void pests_stop(void) {
    stopping = true;
    pthread_join(thread, NULL);
    for (size_t i = 0; i < PF_COUNT(pests); i++) {
        peer_vanish(&pests[i].remote);
        pf_buffer_free(&pests[i].flood);
    }
}
