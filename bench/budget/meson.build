benchmarks += {'budget': files('frames.c')}
