benchmarks += {'jobs': files('latency.c', '../../tests/server/launch.c')}
