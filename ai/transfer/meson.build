ai_sources += files('best_route.c', 'chances.c', 'habit.c', 'late.c', 'planner.c', 'rehearsal.c',
                    'routes.c', 'search.c')
simd_sources += files('kernel.c', 'ladder_kernel.c', 'lanes/play.c', 'lanes/rehearse.c')
policies += ['late', 'planner', 'greedy', 'stepwise', 'optimal_route']
kernels += ['transfer', 'ladder']

ai_sources += files('mixed/mixed.c', 'mixed/plan.c', 'mixed/rivals.c')
simd_sources += files('mixed/oracle.c')
policies += 'mixed'

ai_sources += files('solve/board.c', 'solve/layouts.c', 'solve/matrix.c', 'solve/optimal.c', 'solve/value.c')
policies += 'transfer_optimal'
solvers += 'transfer'

ai_sources += files('exploit/exact.c', 'exploit/search.c', 'exploit/shadows.c')
