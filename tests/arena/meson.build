suites += {'arena_standings': files('standings.c'), 'arena_pages': files('pages.c')}
