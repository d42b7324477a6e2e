sim_sources += files(
  'game.c', 'rules.c', 'hash.c', 'players.c', 'scoring.c',
  'hull.c', 'fleet.c', 'sections.c', 'manta.c', 'weapons.c', 'flight.c', 'reactor.c', 'escape.c',
  'actors.c', 'motion.c', 'manoeuvre.c', 'programs.c', 'waves.c',
  'observe_state.c', 'observe_vector.c', 'observe_text.c',
)
games += 'uridium'
subdir('draw')
