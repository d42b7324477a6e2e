sim_sources += files(
  'reels.c', 'race.c', 'roll.c', 'shown.c',
  'slots.c', 'slots_observe.c',
  'double_dare.c', 'double_dare_observe.c',
  'take_it.c', 'take_it_observe.c',
  'symbols.c', 'cabinet.c', 'draw.c',
)
games += ['slots', 'double_dare', 'take_it']
