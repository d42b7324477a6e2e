sim_sources += files('art.c', 'board.c', 'draw.c', 'duel.c', 'forecast.c', 'ladder.c',
                     'ladder_draw.c', 'ladder_observe.c', 'options.c', 'power.c', 'robots.c', 'ship.c',
                     'show.c', 'transfer.c', 'observe_state.c', 'observe_text.c', 'observe_vector.c')
games += ['transfer', 'ladder']
simd_sources += files('vector_kernel.c')
vec_kernels += ['transfer']
