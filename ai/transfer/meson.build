ai_sources += files('kernel.c', 'lanes.c', 'lanes/avx2.c', 'lanes/portable.c', 'late.c')
policies += 'late'
kernels += 'transfer'
