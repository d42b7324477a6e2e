server_sources += files('methods.c', 'queue.c', 'turn.c')
method_families += 'jobs'
