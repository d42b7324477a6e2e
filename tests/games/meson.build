# The suites that every registered game must pass.
support_sources += files('each.c')
suites += {
  'games_descriptor': files('descriptor.c'),
  'games_play': files('play.c'),
  'games_views': files('views.c'),
  'games_golden': files('golden.c'),
}
