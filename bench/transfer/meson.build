benchmarks += {'transfer_duel': files('duel.c')}
