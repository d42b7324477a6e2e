// `odds`, `arena` and `solve` from C. Each gives what its command prints with --json.
//
//     pf_findings *findings;
//     pf_run_odds(&(pf_study_desc){sizeof(pf_study_desc), "transfer", .episodes = 1000000},
//                 &findings, &error);
//     double wins = pf_findings_number(findings, "metrics.win_rate.mean");
#pragma once

#include "sim/core/options.h"

// Zeros are defaults, but for the seed.
typedef struct {
    size_t size; // sizeof(pf_study_desc)
    const char *game;
    int rules;
    const pf_options *options;
    const char *const *policies; // one for each seat, or an arena's entrants; ends with NULL
    uint64_t episodes;           // in an arena, the seeds
    uint64_t seed;               // the commands' default is 1
    uint32_t max_steps;
    double precision;   // odds: stop once the interval's half-width is this small
    const char *metric; // odds: what `precision` is about
    int threads;        // by default, one for each processor
    // Called often, on the calling thread, with the share done. Returning false stops the study.
    bool (*progress)(void *context, double done);
    void *context;
} pf_study_desc;

// A study's result.
typedef struct pf_findings pf_findings;

// Each runs a study to its end, on any thread. `*findings` is for the caller to free, or NULL after
// a failure. After PF_STOPPED it has the result so far, if there is any.
PF_API pf_status pf_run_odds(const pf_study_desc *desc, pf_findings **findings, pf_error *error);
PF_API pf_status pf_run_arena(const pf_study_desc *desc, pf_findings **findings, pf_error *error);
PF_API pf_status pf_run_solve(const pf_study_desc *desc, pf_findings **findings, pf_error *error);

// The number at a path of names and indexes, as in "standings.0.rating"; or NaN if there is none.
PF_API double pf_findings_number(const pf_findings *findings, const char *path);

// The string at a path, or NULL. It lasts as long as the findings.
PF_API const char *pf_findings_text(const pf_findings *findings, const char *path);

// The whole result as JSON.
PF_API const char *pf_findings_json(const pf_findings *findings);

// Releases findings. NULL is harmless.
PF_API void pf_findings_free(pf_findings *findings);
