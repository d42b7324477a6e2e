# libplayfield. Each folder adds to these lists.
sim_sources = []
simd_sources = [] # compiled once for each SIMD level
games = []
vec_kernels = []

subdir('core')
subdir('simd')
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

configure_file(input: entries_template, output: 'vec_kernel_entries.h',
               configuration: {'entries': 'ENTRY(' + ') ENTRY('.join(vec_kernels) + ')'})

sim_needs = [xxhash, zstd, libm, threads]
simd_builds = []
foreach level, arguments : simd_levels
  simd_builds += static_library('simd_' + level, simd_sources, c_args: arguments,
                                include_directories: root, dependencies: sim_needs)
endforeach
libplayfield = both_libraries('playfield', sim_sources, include_directories: root,
                              link_whole: simd_builds,
                              dependencies: sim_needs, version: meson.project_version(),
                              install: not get_option('python'))
sim_dep = declare_dependency(link_with: libplayfield.get_static_lib(), include_directories: root,
                             dependencies: sim_needs)
