benchmarks += {'arcade': files('arcade.c')}
