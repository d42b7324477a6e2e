ai_sources += files(
  'slots.c', 'chain.c', 'par.c', 'ruin.c',
  'race.c', 'double_dare.c', 'jeopardy.c', 'take_it.c', 'covered.c', 'covered_machine.c',
)
simd_sources += files('ruin_level.c', 'covered_turn.c')
solvers += ['slots', 'double_dare', 'take_it']
policies += ['double_dare_optimal', 'take_it_optimal']
