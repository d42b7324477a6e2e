cli_sources += files('backup.c', 'replay.c', 'replay_import.c', 'replay_read.c', 'rows.c',
                     'scores.c', 'source.c')
commands += ['replay', 'scores', 'backup']
