ai_sources += files('aggregate.c', 'play.c', 'result.c', 'tasks.c')
