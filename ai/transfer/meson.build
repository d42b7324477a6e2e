ai_sources += files('late.c')
policies += 'late'
