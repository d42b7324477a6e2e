server_sources += files('methods.c')
method_families += 'display'
