benchmarks += {'arcade_steps': files('arcade.c')}
