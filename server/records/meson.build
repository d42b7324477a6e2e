server_sources += files('recorder.c', 'stakes.c')
