benchmarks += {'transfer': files('duel.c')}
