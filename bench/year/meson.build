benchmarks += {'year': files('year.c', '../../tests/server/launch.c')}
