// The load generator. It works as redis-benchmark does, and reads both protocols by the line.
#include "bench/server/load.h"

#include <poll.h>
#include <sys/socket.h>
#include <time.h>

#include "bench/support/bench.h"
#include "sim/core/clock.h"

enum { PATIENCE_MS = 30000 };

static void insist(bool condition, const char *fault) {
    pf_error error;
    bench_check(condition ? PF_OK : PF_FAIL(&error, PF_IO, NULL, "%s", fault), &error);
}

static double processor_s(pid_t pid) {
    clockid_t clock = 0;
    struct timespec now = {0};
    insist(clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &now) == 0,
           "the server's processor time cannot be read");
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static size_t receive_lines(int socket, const char *failure) {
    static char input[64 * 1024];
    ssize_t size = recv(socket, input, sizeof input, 0);
    insist(size > 0, "the server closed a connection");
    insist(!memmem(input, (size_t)pf_min(size, 64), failure, strlen(failure)), "a request failed");
    size_t lines = 0;
    for (const char *at = input, *end = input + size; (at = memchr(at, '\n', (size_t)(end - at)));
         at++)
        lines++;
    return lines;
}

load_rate load_run(const load_target *target, size_t depth, double seconds) {
    struct pollfd sockets[LOAD_CONNECTIONS];
    pf_buffer bursts[LOAD_CONNECTIONS] = {0};
    size_t owed_lines[LOAD_CONNECTIONS] = {0}, replies = 0;
    for (size_t i = 0; i < LOAD_CONNECTIONS; i++) {
        sockets[i] = (struct pollfd){.fd = target->connections[i].socket, .events = POLLIN};
        for (size_t request = 0; request < depth; request++)
            pf_buffer_puts(&bursts[i], target->requests[i]);
    }
    double started_s = pf_clock_s(), used_s = processor_s(target->server);
    for (size_t waiting = 1; waiting;) {
        bool more = pf_clock_s() - started_s < seconds;
        waiting = 0;
        for (size_t i = 0; i < LOAD_CONNECTIONS; i++) {
            if (sockets[i].revents)
                owed_lines[i] -= receive_lines(sockets[i].fd, target->failure);
            if (owed_lines[i] == 0 && more) {
                insist(send(sockets[i].fd, bursts[i].data, bursts[i].size, 0) ==
                           (ssize_t)bursts[i].size,
                       "a request could not be sent");
                owed_lines[i] = depth * target->reply_lines;
                replies += depth;
            }
            waiting += owed_lines[i] > 0;
        }
        insist(!waiting || poll(sockets, LOAD_CONNECTIONS, PATIENCE_MS) > 0, "a reply never came");
    }
    load_rate rate = {(double)replies / (pf_clock_s() - started_s),
                      (double)replies / (processor_s(target->server) - used_s)};
    for (size_t i = 0; i < LOAD_CONNECTIONS; i++)
        pf_buffer_free(&bursts[i]);
    return rate;
}
