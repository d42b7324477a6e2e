benchmarks += {'load': files('hogs.c', 'load.c', 'peer.c', 'players.c', 'pests.c',
                             '../../tests/server/launch.c')}
