ai_sources += files('best_route.c', 'chances.c', 'habit.c', 'late.c', 'planner.c', 'rehearsal.c',
                    'routes.c', 'search.c')
simd_sources += files('kernel.c', 'ladder_kernel.c', 'lanes/play.c', 'lanes/rehearse.c')
policies += ['late', 'planner', 'greedy', 'stepwise', 'optimal_route']
kernels += ['transfer', 'ladder']
