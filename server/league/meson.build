server_sources += files('methods.c', 'rounds.c')
modules += 'league'
