program_suites += {
  'cli_exploit': files('exploit.c'),
  'cli_frame': files('frame.c'),
  'cli_odds': files('odds.c'),
  'cli_shards': files('shards.c'),
  'cli_solve': files('solve.c'),
  'cli_suite': files('suite.c'),
}
