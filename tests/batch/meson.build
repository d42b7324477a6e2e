suites += {
  'batch_runs': files('runs.c'),
  'estimates': files('estimates.c'),
}
