policies += 'defender_pilot'
ai_sources += files('dodge.c', 'pilot.c')
