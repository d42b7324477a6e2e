ai_sources += files('policies.c')
policies += ['pull', 'quit', 'hold', 'take', 'uncover', 'best']
