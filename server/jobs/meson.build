server_sources += files('methods.c', 'queue.c', 'turn.c')
modules += 'jobs'
