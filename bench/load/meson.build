benchmarks += {'load': files('load.c', 'peer.c', 'players.c', 'pests.c', '../../tests/server/launch.c')}
