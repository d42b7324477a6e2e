sim_sources += files('vec.c')
