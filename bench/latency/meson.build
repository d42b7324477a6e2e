benchmarks += {'latency': files('latency.c', 'crowd.c', '../../tests/server/launch.c')}
