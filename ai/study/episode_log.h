// Streams a line of CSV for each episode of `odds`.
#pragma once

#include <stdio.h>

#include "ai/study/study.h"

// Set `file`, and zero the rest. Release it with pf_episode_log_free.
struct pf_episode_log {
    FILE *file;
    const pf_game *game;
    uint64_t seed;
    int seats;         // the most that any row has
    pf_buffer swept;   // the cells that begin each line of this row
    pf_buffer pending; // lines that are yet to be written
};

// Begins a row of the study, and before its first writes the headings.
pf_status pf_episode_log_begin_row(pf_episode_log *log, const pf_study *study, size_t index,
                                   const pf_sweep_row *row, pf_error *error);

// A pf_listener, whose context is the log.
pf_status pf_episode_log_add(void *context, uint64_t first, size_t count,
                             const pf_outcome *outcomes, pf_error *error);

void pf_episode_log_free(pf_episode_log *log);
