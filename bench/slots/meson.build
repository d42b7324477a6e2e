benchmarks += {'slots_reels': files('reels.c'), 'slots_solve': files('solve.c')}
