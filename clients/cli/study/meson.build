cli_sources += files('agent.c', 'commands.c', 'job.c', 'output.c', 'request.c', 'study.c', 'suite.c')
commands += ['odds', 'solve', 'arena', 'exploit', 'suite', 'merge']
