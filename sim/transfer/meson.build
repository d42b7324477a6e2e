sim_sources += files('board.c', 'duel.c', 'forecast.c', 'options.c', 'power.c', 'robots.c',
                     'transfer.c', 'view_state.c', 'view_text.c', 'view_vector.c')
games += 'transfer'
