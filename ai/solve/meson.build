ai_sources += files(
  'solve.c', 'search.c', 'running.c', 'charts.c', 'optimal.c',
  'slots.c', 'chain.c', 'par.c', 'ruin.c',
  'double_dare.c', 'jeopardy.c',
  'take_it.c', 'covered.c', 'covered_turn.c',
)
policies += ['double_dare_optimal', 'take_it_optimal']
