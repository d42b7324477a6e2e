db_sources = files('actions.c', 'assets.c', 'backlog.c', 'backup.c', 'calendar.c', 'challenges.c',
                   'db.c', 'entry.c', 'file.c', 'filing.c', 'intake.c', 'jobs.c', 'league_table.c',
                   'leagues.c', 'log_writes.c', 'names.c', 'parked.c', 'players.c', 'replays.c',
                   'rescue.c', 'schema.c', 'scores.c', 'seeds.c', 'sql.c', 'standings.c', 'tally.c',
                   'upkeep.c', 'usage.c', 'queries/assets.c', 'queries/leagues.c',
                   'queries/replays.c', 'queries/scores.c')

db_needs = [library_dep, sqlite, utf8proc]
db_dep = declare_dependency(link_with: static_library('db', db_sources, dependencies: db_needs),
                            dependencies: db_needs)
