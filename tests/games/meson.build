# The suites that every registered game must pass.
support_sources += files('each.c')
suites += {
  'games_descriptor': files('descriptor.c'),
  'games_check': files('check.c'),
  'games_playback': files('playback.c'),
  'games_shown': files('shown.c'),
  'games_golden': files('golden.c'),
}
