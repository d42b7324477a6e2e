support_sources += files('daemon.c', 'launch.c')
