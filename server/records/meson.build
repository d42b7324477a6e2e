server_sources += files('admin.c', 'methods.c', 'open_ranked.c', 'reading.c', 'recorder.c')
modules += ['records', 'admin']
server_sources += files('players.c')
modules += 'players'
