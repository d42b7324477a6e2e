cli_sources += files('play.c', 'host.c', 'bout.c', 'sitting.c', 'page.c', 'terminal.c', 'keys.c',
                     'keymap.c', 'stick.c')
commands += 'play'
