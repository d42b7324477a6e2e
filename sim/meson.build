# libplayfield. Each folder adds to these lists.
sim_sources = []
games = []

subdir('core')
subdir('vec')
subdir('amiga')

# The registry: one line for each folder of games.
subdir('transfer')
subdir('slots')
subdir('paddles')
subdir('defender')
subdir('uridium')

entries_template = files('core/entries.h.in')
configure_file(input: entries_template, output: 'game_entries.h',
               configuration: {'entries': games.length() > 0 ? 'ENTRY(' + ') ENTRY('.join(games) + ')' : ''})

sim_needs = [xxhash, zstd, libm, threads]
libplayfield = both_libraries('playfield', sim_sources, include_directories: root,
                              dependencies: sim_needs, version: meson.project_version(),
                              install: not get_option('python'))
sim_dep = declare_dependency(link_with: libplayfield.get_static_lib(), include_directories: root,
                             dependencies: sim_needs)
