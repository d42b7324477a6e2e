// How many threads are worth starting.
#pragma once

enum { PF_MAX_THREADS = 256 };

// The processors that this process may use, from 1 to PF_MAX_THREADS: those of its affinity mask,
// or fewer under a control group's quota. It reads files, so call it once for each pool or run.
int pf_processors(void);

// The tightest quota, in processors and rounded up, on this process's control groups (v1 or v2)
// and their ancestors; INT_MAX without one. `root` is the folder that holds `proc` and `sys`: "".
int pf_processors_quota(const char *root);
