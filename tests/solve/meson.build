support_sources += files('solving.c')
suites += {
  'solve_figures': files('figures.c'),
  'solve_plain_race': files('plain_race.c'),
  'solve_agreement': files('agreement.c'),
  'solve_running': files('running.c'),
  'solve_requests': files('requests.c'),
}
