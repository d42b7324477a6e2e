// A line on standard error with the share done and the time left; on a terminal only.
#pragma once

#include "sim/core/base.h"

typedef struct {
    const char *label;
    bool terminal, shown;
    double started_s, shown_s;
} pf_progress;

// Starts the clock.
pf_progress pf_progress_start(const char *label);

// Shows a share in 0..1. Call it as often as is handy.
void pf_progress_show(pf_progress *progress, double done);

// Wipes the line.
void pf_progress_end(pf_progress *progress);
