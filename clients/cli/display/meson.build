cli_sources += files('display.c', 'output.c', 'render.c')
commands += 'display'
