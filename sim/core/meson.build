sim_sources += files('buffer.c', 'catalogue.c', 'clock.c', 'describe.c', 'episode.c', 'error.c', 'game.c', 'hash.c',
                     'json.c', 'observe.c', 'observe_array.c', 'options.c', 'policy.c', 'registry.c', 'replay.c',
                     'plugin.c', 'setup.c', 'text.c', 'validate.c')
