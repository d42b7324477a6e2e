server_sources += files('methods.c')
modules += 'display'
