sim_sources += files('art.c', 'design.c', 'draw.c', 'machine.c', 'observe.c', 'roll.c', 'spin.c')
games += ['machine']
