sim_sources += files('art.c', 'board.c', 'draw.c', 'duel.c', 'forecast.c', 'ladder.c',
                     'ladder_draw.c', 'ladder_view.c', 'options.c', 'power.c', 'robots.c', 'ship.c',
                     'transfer.c', 'view_state.c', 'view_text.c', 'view_vector.c')
games += ['transfer', 'ladder']
