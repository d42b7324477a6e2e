#include "bench/people/slow_line.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "bench/support/bench.h"
#include "sim/core/clock.h"

enum { PACKETS = 256, PACKET_BYTES = 16384 };

typedef struct {
    struct packet {
        double due_s;
        ssize_t size;
        char bytes[PACKET_BYTES];
    } packets[PACKETS];
    size_t taken, given;
} lane;

typedef struct {
    int listener, port;
    double delay_s;
    lane lanes[2];
} line;

static struct sockaddr_in loopback(int port) {
    return (struct sockaddr_in){AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}};
}

// Says whether the sender is still there.
static bool carry(lane *way, const struct pollfd *from, int to, double delay_s) {
    double now_s = pf_clock_s();
    while (way->given < way->taken && way->packets[way->given % PACKETS].due_s <= now_s) {
        const struct packet *due = &way->packets[way->given++ % PACKETS];
        send(to, due->bytes, (size_t)due->size, MSG_NOSIGNAL);
    }
    if (!from->revents || way->taken - way->given == PACKETS)
        return true;
    struct packet *added = &way->packets[way->taken++ % PACKETS];
    added->due_s = now_s + delay_s;
    return (added->size = recv(from->fd, added->bytes, PACKET_BYTES, 0)) > 0;
}

static void *relay(void *argument) {
    line *self = argument;
    struct sockaddr_in far = loopback(self->port);
    struct pollfd ends[] = {{accept(self->listener, NULL, NULL), POLLIN},
                            {socket(AF_INET, SOCK_STREAM, 0), POLLIN}};
    bench_require(connect(ends[1].fd, (struct sockaddr *)&far, sizeof far) == 0, "no relay");
    for (int i = 0; i < 2; i++)
        setsockopt(ends[i].fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    while (poll(ends, 2, 1) >= 0 && carry(&self->lanes[0], &ends[0], ends[1].fd, self->delay_s) &&
           carry(&self->lanes[1], &ends[1], ends[0].fd, self->delay_s))
        continue;
    close(ends[0].fd);
    close(ends[1].fd);
    close(self->listener);
    free(self);
    return NULL;
}

int slow_line_open(int port, double delay_s) {
    line *made = calloc(1, sizeof *made);
    bench_require(made, "out of memory");
    int listener = made->listener = socket(AF_INET, SOCK_STREAM, 0);
    made->port = port;
    made->delay_s = delay_s;
    struct sockaddr_in near = loopback(0);
    pthread_t thread;
    bench_require(
        bind(listener, (struct sockaddr *)&near, sizeof near) == 0 && listen(listener, 1) == 0 &&
            getsockname(listener, (struct sockaddr *)&near, &(socklen_t){sizeof near}) == 0 &&
            pthread_create(&thread, NULL, relay, made) == 0,
        "cannot start the relay");
    pthread_detach(thread);
    return ntohs(near.sin_port);
}
