ai_sources += files('ratings.c', 'standings.c', 'tournament.c')
