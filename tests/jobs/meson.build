program_suites += {'jobs_daemon': files('daemon.c')}
