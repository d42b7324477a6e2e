cli_sources += files('admin.c', 'asset.c', 'backup.c', 'league.c', 'replay.c', 'replay_import.c', 'replay_read.c', 'rows.c',
                     'scores.c', 'source.c')
commands += ['asset', 'replay', 'scores', 'league', 'claim', 'admin', 'backup']
