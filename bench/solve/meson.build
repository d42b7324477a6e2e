benchmarks += {'solve': files('solve.c')}
