ai_sources += files('policy_table.c', 'running.c', 'search.c', 'solve.c')
