cli_sources += files('call.c', 'remote.c')
commands += 'call'
