suites += {'play_controls': files('controls.c')}
program_suites += {'play_terminal': files('terminal.c', 'pty.c')}
