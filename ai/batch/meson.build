ai_sources += files('batch.c', 'estimate.c', 'kernel.c', 'match.c', 'odds.c', 'study.c', 'tally.c')
