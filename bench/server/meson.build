benchmarks += {'server': files('server.c', 'load.c', 'redis.c', '../../tests/server/launch.c')}
