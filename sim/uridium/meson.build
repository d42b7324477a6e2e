sim_sources += files(
  'game.c', 'rules.c', 'hash.c', 'players.c', 'scoring.c',
  'hull.c', 'sections.c', 'manta.c', 'weapons.c', 'flight.c', 'reactor.c', 'escape.c',
  'actors.c', 'motion.c', 'manoeuvre.c', 'programs.c', 'waves.c',
  'view_state.c', 'view_vector.c', 'view_text.c',
)
games += 'uridium'
subdir('draw')
