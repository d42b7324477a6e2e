db_sources = []

db_needs = [sim_dep, sqlite]
db_dep = declare_dependency(link_with: static_library('db', db_sources, dependencies: db_needs),
                            dependencies: db_needs)
