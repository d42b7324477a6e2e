benchmarks += {'batch': files('odds.c')}
