// The clients that misbehave, on a thread of their own.
#pragma once

#include "bench/load/peer.h"

enum {
    DEAF = 400,       // ask for views or pictures as fast as they are let, and never read
    STAMMERERS = 400, // send half a line, a few of them megabytes long, and then a byte at a time
    VANISHERS_A_SECOND = 200, // create games, and go with requests unanswered and a line half sent
};

// Connects the deaf and the stammerers, who do nothing yet.
void pests_join(const test_daemon *daemon);

// Sets them all off at the same moment.
void pests_start(void);

// They all vanish.
void pests_stop(void);
