ai_sources += files('batch.c', 'conditions.c', 'lockstep.c', 'estimate.c', 'kernel.c', 'match.c', 'odds.c', 'scores.c', 'sums.c', 'sweep.c', 'tally.c')
