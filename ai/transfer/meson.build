ai_sources += files('best_route.c', 'chances.c', 'kernel.c', 'ladder_kernel.c', 'lanes.c',
                    'lanes/avx2.c', 'lanes/portable.c', 'late.c', 'planner.c', 'rehearsal.c',
                    'routes.c', 'search.c')
policies += ['late', 'planner', 'greedy', 'stepwise', 'optimal_route']
kernels += ['transfer', 'ladder']
