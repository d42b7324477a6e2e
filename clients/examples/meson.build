# The C example. pytest runs the others.
executable('pong_agent', 'pong_agent.c', include_directories: '../../sim', dependencies: library_dep,
           build_by_default: false)

# A program that links a sanitized library would need the same flags.
if get_option('b_sanitize') == 'none' and not get_option('fuzz')
  test('examples_pong_agent', find_program('../../packaging/test-install'), suite: 'program',
       timeout: 600,
       args: [meson.project_build_root(), get_option('prefix'), files('pong_agent.c'),
              '^won (9[0-9][0-9]|1000) of 1000 games'],
       depends: [playfield, libplayfield.get_shared_lib(), libplayfield.get_static_lib(), manual])
endif
