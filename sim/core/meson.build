sim_sources += files(
  'asset.c', 'asset_table.c', 'buffer.c', 'catalogue.c', 'clock.c', 'describe.c', 'episode.c',
  'error.c', 'game.c', 'hash.c', 'json.c', 'observe.c', 'observe_array.c', 'options.c', 'plugin.c',
  'controls.c', 'cues.c', 'halt.c', 'playback.c', 'policy.c', 'processors.c',
  'registry.c', 'replay.c', 'setup.c', 'text.c', 'text_file.c', 'validate.c')
