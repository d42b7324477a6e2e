support_sources += files('daemon.c', 'launch.c')

foreach name : ['access', 'env', 'leagues', 'limits', 'people', 'players', 'protocol', 'ranked',
                'shared', 'shares', 'vec']
  program_suites += {'server_' + name: files(name + '.c', 'fixture.c')}
endforeach
