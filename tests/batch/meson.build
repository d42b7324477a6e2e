suites += {
  'batch_runs': files('runs.c'),
  'estimates': files('estimates.c'),
}
suites += {'batch_corners': files('corners.c')}
