# A program that links a sanitized library would need the same flags.
promises = ['commands', 'daemon']
if get_option('b_sanitize') == 'none' and not get_option('fuzz')
  promises += ['headers', 'layouts', 'behaviour', 'views']
endif
test('promises', find_program('promises.py'), suite: 'program', timeout: 600,
     args: [meson.project_build_root(), promises],
     depends: [playfield, libplayfield.get_shared_lib(), libplayfield.get_static_lib(), manual])
