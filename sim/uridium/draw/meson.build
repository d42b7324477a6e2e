sim_sources += files(
  'scene.c', 'panel.c', 'title.c', 'backdrop.c', 'tiles.c', 'chamber.c', 'actors.c', 'ships.c',
  'giant.c', 'poses.c', 'inks.c', 'tile_art.c', 'craft_art.c', 'piece_art.c',
)
