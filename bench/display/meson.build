benchmarks += {'frames': files('frames.c')}
