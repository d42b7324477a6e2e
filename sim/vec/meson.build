sim_sources += files('vec.c', 'step.c', 'views.c', 'kernel.c')
