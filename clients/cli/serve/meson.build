cli_sources += files('serve.c')
commands += 'serve'
