subdir('solve')

ai_sources += files('policies.c')
simd_sources += files('race_kernels.c', 'slots_kernel.c')
policies += ['pull', 'quit', 'hold', 'take', 'uncover', 'best']
kernels += ['reels', 'double_dare', 'take_it']
