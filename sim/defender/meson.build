games += 'defender'
sim_sources += files(
  'defender.c', 'hash.c',
  'aliens.c', 'bodies.c', 'combat.c', 'flow.c', 'initials.c', 'landscape.c', 'ship.c', 'shots.c',
  'waves.c',
  'scanner.c', 'observe_state.c', 'observe_text.c', 'observe_vector.c',
  'draw/art.c', 'draw/backdrop.c', 'draw/effects.c', 'draw/frame.c', 'draw/panel.c', 'draw/words.c')
