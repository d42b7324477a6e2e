ai_sources += files('bankroll.c', 'policy_table.c', 'pots.c', 'running.c', 'search.c', 'series.c',
                    'solve.c', 'target.c')
