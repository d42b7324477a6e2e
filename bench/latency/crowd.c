#include "bench/latency/crowd.h"

#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "bench/support/bench.h"
#include "clients/cli/remote/remote.h"

enum { POLL_MS = 50 };

static pf_remote browsers[CROWD_SIZE];
static pthread_t reader;
static atomic_bool leaving;
static double read_bytes;

static void *watch(__attribute__((unused)) void *unused) {
    static char block[1 << 16];
    struct pollfd sockets[CROWD_SIZE];
    for (int i = 0; i < CROWD_SIZE; i++)
        sockets[i] = (struct pollfd){browsers[i].socket, POLLIN};
    while (!leaving) {
        int ready = poll(sockets, CROWD_SIZE, POLL_MS);
        for (int i = 0; ready > 0 && i < CROWD_SIZE; i++) {
            if (!sockets[i].revents)
                continue;
            ssize_t size = read(sockets[i].fd, block, sizeof block);
            bench_require(size > 0, "a live stream ended");
            read_bytes += (double)size;
        }
    }
    return NULL;
}

void crowd_gather(int http_port, const int *ids, int id_count) {
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", http_port);
    for (int i = 0; i < CROWD_SIZE; i++) {
        char request[128];
        int size =
            snprintf(request, sizeof request, "GET /api/live/%d HTTP/1.1\r\nHost: %s\r\n\r\n",
                     ids[i % id_count], address);
        pf_error error;
        bench_check(pf_remote_open(&browsers[i], address, NULL, &error), &error);
        bench_check(pf_remote_send(&browsers[i], request, (size_t)size, &error), &error);
    }
    bench_require(pthread_create(&reader, NULL, watch, NULL) == 0, "cannot start a thread");
}

double crowd_disperse(void) {
    leaving = true;
    pthread_join(reader, NULL);
    for (int i = 0; i < CROWD_SIZE; i++)
        pf_remote_close(&browsers[i]);
    return read_bytes;
}
