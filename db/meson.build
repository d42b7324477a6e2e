db_sources = files('assets.c', 'backup.c', 'calendar.c', 'db.c', 'entry.c', 'file.c', 'jobs.c',
                   'league_table.c', 'leagues.c', 'queries/leagues.c', 'replays.c',
                   'schema.c', 'scores.c', 'sql.c', 'standings.c', 'upkeep.c', 'usage.c',
                   'challenges.c', 'filing.c', 'intake.c', 'log_writes.c', 'names.c', 'parked.c', 'players.c', 'rescue.c', 'tally.c',
                   'queries/assets.c', 'queries/replays.c', 'queries/scores.c')

db_needs = [library_dep, sqlite, utf8proc]
db_dep = declare_dependency(link_with: static_library('db', db_sources, dependencies: db_needs),
                            dependencies: db_needs)
