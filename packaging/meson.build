# What `meson install` adds to the program and the library.

# Headers keep their paths from the root, by which they include each other.
public_headers = {
  'ai': ['studies'],
  'sim/amiga': ['chips', 'kit', 'registers', 'renderer'],
  'sim/amiga/kit': ['art', 'bitmap', 'colours', 'screen', 'shapes', 'sprites', 'text'],
  'sim/core': ['asset', 'base', 'buffer', 'cues', 'describe', 'episode', 'error', 'game', 'hash',
               'json', 'observe', 'options', 'playback', 'plugin', 'policy', 'registry', 'replay',
               'rng', 'setup', 'show', 'tape', 'text', 'version'],
  'sim/vec': ['vec'],
  'sim/views': ['breakout', 'defender', 'double_dare', 'ladder', 'machine', 'paddle_demo', 'pong', 'race',
                'reels', 'slots', 'take_it', 'transfer', 'transfer_board', 'uridium',
                'uridium_state', 'vic'],
}

# The Python package has them beside its copy of the program.
include_dir = get_option('python') ? package_dir / 'include' : get_option('includedir')
header_paths = []
foreach folder, names : public_headers
  foreach name : names
    header_paths += folder / name + '.h'
    install_data('..' / folder / name + '.h', install_dir: include_dir / 'playfield' / folder,
                 install_tag: 'devel')
  endforeach
endforeach
install_data('../sim/playfield.h', install_dir: include_dir / 'playfield', install_tag: 'devel')

# The same tree in the build folder, where `playfield --include-dir` finds it.
run_command('link-headers', meson.project_source_root(), meson.current_build_dir() / 'include',
            header_paths, check: true)

# The Python package wants none of the rest.
if get_option('python')
  subdir_done()
endif

import('pkgconfig').generate(libplayfield.get_shared_lib(), subdirs: 'playfield',
                             description: 'Deterministic 8- and 16-bit games for simulation')

configure_file(input: 'playfield.service.in', output: 'playfield.service',
               configuration: {'bindir': get_option('prefix') / get_option('bindir')},
               install_dir: 'lib/systemd/system')
install_data('playfield.sysusers', rename: 'playfield.conf', install_dir: 'lib/sysusers.d')

manual = []
if meson.can_run_host_binaries()
  manual = custom_target('playfield.1', input: 'playfield.1.in', output: 'playfield.1',
                         command: [find_program('make-manual'), playfield, '@INPUT@'],
                         capture: true, install: true, install_dir: get_option('mandir') / 'man1')
endif

if get_option('development')
  executable('example', 'example.c', include_directories: '../sim', dependencies: library_dep,
             build_by_default: false)
endif

# A program that links a sanitized library would need the same flags.
if get_option('development') and get_option('b_sanitize') == 'none' and not get_option('fuzz')
  test('packaging_install', find_program('test-install'), suite: 'program', timeout: 600,
       args: [meson.project_build_root(), get_option('prefix'), files('example.c')],
       depends: [playfield, libplayfield.get_shared_lib(), libplayfield.get_static_lib(), manual])
endif
