ai_sources += files('batch.c', 'estimate.c', 'kernel.c', 'match.c', 'odds.c', 'sweep.c', 'tally.c')
