benchmarks += {'slots_reels': files('reels.c')}
