ai_sources += files('analysis.c', 'census.c', 'designer.c', 'factor.c', 'knobs.c', 'optimal.c',
                    'par.c', 'payouts.c', 'policies.c', 'solve.c')
simd_sources += files('census_tree.c', 'kernel.c')
policies += ['flat', 'proportional', 'martingale', 'stop_loss', 'bold', 'machine_optimal']
kernels += ['machine']
solvers += ['machine']
