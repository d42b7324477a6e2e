benchmarks += {'store': files('store.c', '../../tests/server/launch.c')}
