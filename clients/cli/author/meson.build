cli_sources += files('check.c', 'headers.c', 'new.c')
cli_sources += custom_target(
  'templates', input: files('templates/Makefile', 'templates/game.c', 'templates/policy.c'),
  output: 'templates.c', command: [embed, 'pf_templates', '@INPUT@'], capture: true)
commands += ['new', 'check']

# For the linter, which needs to know how they are compiled.
if get_option('development')
  static_library('templates', 'templates/game.c', 'templates/policy.c', build_by_default: false,
                 include_directories: '../../../sim', dependencies: library_dep)
endif
