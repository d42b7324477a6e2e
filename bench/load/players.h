// The well-behaved clients, whose waits are measured. Each steps its instances in turn, on a fixed
// schedule, and resets those that end.
#pragma once

#include "bench/load/peer.h"

enum { PLAYERS = 4200, PLAYER_INSTANCES = 24, STEPS_A_SECOND = 10000 };

// Connects them all, and creates their instances.
void players_join(const test_daemon *daemon);

// Leaves only the first `count`; the others vanish.
void players_keep(size_t count);

typedef struct {
    double median_ms, p99_ms;
} waits;

// Plays for a while, and fails if any request does. A wait counts from when its request was due,
// so a stall is charged to every request that it held up.
waits players_play(double seconds);
