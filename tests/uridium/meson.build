foreach name : ['handling', 'fleets', 'maps', 'enemies', 'weapons', 'mission', 'views', 'display', 'play']
  suites += {'uridium_' + name: files(name + '.c', 'rig.c')}
endforeach
