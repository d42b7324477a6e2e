// Makes SQLite's writes in this process fail, as on a full disk.
#pragma once

#include <stdint.h>

// Lets `good` more writes through, fails the next `bad`, and lets the rest through. Call it first
// while no database is open.
void disk_fail(int64_t good, int64_t bad);

// How many writes have failed since then.
int64_t disk_failures(void);
