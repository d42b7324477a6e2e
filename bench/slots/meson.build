benchmarks += {'slots': files('reels.c')}
