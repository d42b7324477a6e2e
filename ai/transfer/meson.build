ai_sources += files('kernel.c', 'lanes.c', 'lanes/avx2.c', 'lanes/portable.c', 'late.c',
                    'planner.c', 'rehearsal.c', 'search.c')
policies += ['late', 'planner']
kernels += 'transfer'
