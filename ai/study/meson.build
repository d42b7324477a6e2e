ai_sources += files(
  'arena.c', 'merge.c', 'odds.c', 'request.c', 'result.c', 'run.c', 'solve.c', 'sums.c',
  'report/report.c', 'report/arena.c', 'report/csv.c', 'report/odds.c', 'report/solve.c',
  'report/sweep.c', 'report/figures.c', 'report/charts.c', 'report/page.c', 'report/table.c')
