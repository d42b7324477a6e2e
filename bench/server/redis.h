// The peer: a redis-server of the benchmark's own, on loopback, that writes no files.
#pragma once

#include "bench/server/load.h"

// Starts it, stores a key, and connects a load of GET. False means that it is not installed.
bool redis_start(load_target *target);

// Ends it.
void redis_stop(load_target *target);
