# The suites that every registered game must pass.
support_sources += files('each.c')
suites += {
  'games_descriptor': files('descriptor.c'),
  'games_check': files('check.c'),
  'games_golden': files('golden.c'),
}
