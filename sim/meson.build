# Games, and what runs and draws them. Each folder adds to these lists.
sim_sources = files('builtin_games.c')
simd_sources = [] # compiled once for each SIMD level; ai/ adds to it too
games = []
vec_kernels = []

subdir('core')
subdir('simd')
subdir('vec')
subdir('amiga')

# The registry: one line for each folder of games.
subdir('transfer')
subdir('slots')
subdir('paddles')
subdir('defender')
subdir('uridium')
subdir('machine')

entries_template = files('core/entries.h.in')
configure_file(input: entries_template, output: 'game_entries.h',
               configuration: {'entries': games.length() > 0 ? 'ENTRY(' + ') ENTRY('.join(games) + ')' : ''})

configure_file(input: entries_template, output: 'vec_kernel_entries.h',
               configuration: {'entries': 'ENTRY(' + ') ENTRY('.join(vec_kernels) + ')'})
