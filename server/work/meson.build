server_sources += files('arena.c', 'merge.c', 'odds.c', 'request.c', 'result.c', 'run.c', 'solve.c', 'sums.c',
                        'present/arena.c', 'present/csv.c', 'present/figures.c', 'present/odds.c',
                        'present/present.c', 'present/solve.c', 'present/sweep.c')
