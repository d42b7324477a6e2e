support_sources += files('support.c')
foreach name : ['board', 'duel', 'robots', 'views', 'draw', 'kernel', 'planner', 'mixed', 'ladder']
  suites += {'transfer_' + name: files(name + '.c')}
endforeach
