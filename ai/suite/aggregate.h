// Sums up an agent's normalised scores as Agarwal and others advise in "Deep Reinforcement Learning
// at the Edge of the Statistical Precipice" (2021), with intervals from a stratified bootstrap.
#pragma once

#include "ai/batch/estimate.h"
#include "ai/suite/suite.h"

enum { PF_IQM, PF_MEAN, PF_MEDIAN, PF_OPTIMALITY_GAP, PF_AGGREGATES };

typedef struct {
    pf_estimate aggregates[PF_AGGREGATES];
    pf_estimate tasks[PF_MAX_TASKS]; // the mean score on each
} pf_summary;

// The bootstrap draws each task's runs again; or with a single run, that run's episodes. It gives
// false without memory.
bool pf_summarise(const pf_evaluation *evaluation, const pf_suite_agent *agent,
                  pf_summary *summary);

// The chance that a run of `a` beats a run of `b` on a task picked at random. Ties count half.
pf_estimate pf_improvement(const pf_evaluation *evaluation, const pf_suite_agent *a,
                           const pf_suite_agent *b);
