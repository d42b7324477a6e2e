ai_sources += files('check.c', 'play.c', 'trial.c', 'views.c')
