ai_sources += files(
  'arena.c', 'episode_log.c', 'exploit.c', 'merge.c', 'odds.c', 'request.c', 'result.c', 'run.c', 'solve.c',
  'report/report.c', 'report/arena.c', 'report/csv.c', 'report/exploit.c', 'report/odds.c', 'report/solve.c', 'report/design.c', 'report/bankroll.c',
 
  'report/sweep.c', 'report/figures.c', 'report/charts.c', 'report/page.c', 'report/table.c', 'report/suite.c')
