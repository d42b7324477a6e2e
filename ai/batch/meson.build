ai_sources += files('kernel.c')
