subdir('solve')

ai_sources += files('policies.c', 'race_kernels.c', 'slots_kernel.c')
policies += ['pull', 'quit', 'hold', 'take', 'uncover', 'best']
kernels += ['reels_avx2', 'reels', 'double_dare_avx2', 'take_it_avx2']
