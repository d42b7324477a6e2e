sim_sources += files('assign.c', 'copy.c', 'kernel.c', 'pipeline.c', 'step.c', 'vec.c', 'views.c')
