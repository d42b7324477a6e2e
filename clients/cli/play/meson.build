cli_sources += files('play.c', 'daemon.c', 'remote_episode.c', 'play_loop.c', 'page.c', 'terminal.c', 'keys.c',
                     'keymap.c', 'stick.c')
commands += 'play'
