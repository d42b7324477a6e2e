benchmarks += {'display': files('frames.c')}
