server_sources += files('admin.c', 'methods.c', 'recorder.c', 'replay_queries.c', 'score_queries.c',
                        'stakes.c')
method_families += ['records', 'admin']
