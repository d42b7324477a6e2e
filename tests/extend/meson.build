# What users add: plugins, assets and programs on the library.
suites += {
  'extend_studies': files('studies.c'),
  'extend_asset_table': files('asset_table.c'),
}
program_suites += {
  'extend_plugins': files('plugins.c'),
  'extend_check': files('check.c'),
  'extend_assets': files('assets.c', '../server/fixture.c'),
}

# A program that links a sanitized library would need the same flags.
if get_option('b_sanitize') == 'none' and not get_option('fuzz')
  test('extend_library', find_program('library.py'), suite: 'program', timeout: 600,
       args: meson.project_build_root(),
       depends: [playfield, libplayfield.get_shared_lib(), libplayfield.get_static_lib(), manual])
endif
