#include "bench/load/players.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "bench/support/bench.h"
#include "sim/core/clock.h"

enum { MAX_EVENTS = 256, REPLY_BYTES = 64 * 1024, PATIENCE_S = 60, PICTURES_EVERY = 20 };

typedef struct {
    pf_remote remote;
    handle envs[PLAYER_INSTANCES];
    bool over[PLAYER_INSTANCES];
    size_t moves;      // answered so far
    size_t owed;       // requests that are due and not answered; the first of them has been sent
    double due_s;      // when that one was due
    pf_buffer partial; // a reply that came in pieces
} player;

typedef struct {
    int poller;
    double period_s; // between one player's requests
    double *waits_ms;
    size_t answered;
} round_of_play;

static player players[PLAYERS];
static size_t player_count;

void players_join(const test_daemon *daemon) {
    for (size_t i = 0; i < PLAYERS; i++)
        players[i].remote =
            peer_open(daemon, i % PLAYER_TOKENS, i, players[i].envs, PLAYER_INSTANCES);
    player_count = PLAYERS;
}

void players_keep(size_t count) {
    while (player_count > count) {
        player *leaving = &players[--player_count];
        peer_vanish(&leaving->remote);
        pf_buffer_free(&leaving->partial);
    }
}

// One move in four is action 1, which ends a game of slots, so commits are among the waits.
// Some players ask for pictures, so the workers' queues are among them too.
static void send_move(const player *one) {
    size_t at = one->moves % PLAYER_INSTANCES;
    bool other = (one->moves / PLAYER_INSTANCES + (size_t)(one - players) / 16) % 4 == 0;
    char line[REQUEST_SIZE], move[64];
    snprintf(move, sizeof move, ",\"action\":%d%s", other,
             (one - players) % PICTURES_EVERY ? "" : ",\"observe\":\"gray\"");
    size_t size = one->over[at] ? peer_request(line, "env.reset", &one->envs[at], "")
                                : peer_request(line, "env.step", &one->envs[at], move);
    bench_require(send(one->remote.socket, line, size, MSG_NOSIGNAL) == (ssize_t)size,
                  "a player could not send");
}

static void receive(round_of_play *round, player *one) {
    static char input[REPLY_BYTES];
    ssize_t size = recv(one->remote.socket, input, sizeof input, 0);
    bench_require(size > 0, "the daemon dropped a player");
    pf_buffer_add(&one->partial, input, (size_t)size);
    if (input[size - 1] != '\n')
        return;
    round->waits_ms[round->answered++] = (pf_clock_s() - one->due_s) * 1000;
    const char *reply = pf_buffer_text(&one->partial);
    bench_require(strstr(reply, "\"result\":") && !strstr(reply, "\"store_error\":"), reply);
    one->over[one->moves++ % PLAYER_INSTANCES] =
        strstr(reply, "\"terminated\":true") || strstr(reply, "\"truncated\":true");
    one->partial.size = 0;
    one->due_s += round->period_s;
    if (--one->owed)
        send_move(one);
}

waits players_play(double seconds) {
    size_t total = (size_t)(seconds * STEPS_A_SECOND), begun = 0;
    round_of_play round = {epoll_create1(EPOLL_CLOEXEC), (double)player_count / STEPS_A_SECOND,
                           calloc(total, sizeof(double))};
    bench_require(round.poller >= 0 && round.waits_ms, "out of memory or descriptors");
    for (player *one = players; one < players + player_count; one++)
        epoll_ctl(round.poller, EPOLL_CTL_ADD, one->remote.socket,
                  &(struct epoll_event){EPOLLIN, {one}});
    for (double start_s = pf_clock_s(); round.answered < total;) {
        double elapsed_s = pf_clock_s() - start_s;
        bench_require(elapsed_s < seconds + PATIENCE_S, "a player's reply never came");
        for (; begun < total && (double)begun < elapsed_s * STEPS_A_SECOND; begun++) {
            player *one = &players[begun % player_count];
            if (one->owed++)
                continue;
            one->due_s = start_s + (double)begun / STEPS_A_SECOND;
            send_move(one);
        }
        struct epoll_event events[MAX_EVENTS];
        int count = epoll_wait(round.poller, events, MAX_EVENTS, 1);
        for (int i = 0; i < count; i++)
            receive(&round, events[i].data.ptr);
    }
    waits found = {bench_percentile(round.waits_ms, total, 50),
                   bench_percentile(round.waits_ms, total, 99)};
    free(round.waits_ms);
    close(round.poller);
    return found;
}
