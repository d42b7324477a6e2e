# The playfield program. Each folder adds to these lists.
cli_main = files('main.c')
cli_sources = files('args.c', 'games.c', 'output_file.c', 'progress.c', 'settings.c', 'table.c')
commands = ['games']

subdir('serve')
subdir('play')
subdir('study')
subdir('records')
subdir('display')
subdir('remote')
subdir('author')

configure_file(input: entries_template, output: 'command_entries.h',
               configuration: {'entries': 'ENTRY(' + ') ENTRY('.join(commands) + ')'})

cli_dep = declare_dependency(
  link_with: static_library('cli', cli_sources, dependencies: server_dep),
  dependencies: server_dep)
