support_sources += files('disk.c', 'store.c')

foreach name : ['failed_writes', 'files', 'filing', 'fixture', 'players', 'replays', 'scores',
                'seeds', 'upkeep']
  suites += {'db_' + name: files(name + '.c')}
endforeach
