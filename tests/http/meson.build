visitor_sources = files('visitor.c', '../server/fixture.c')

foreach name : ['frames', 'guards', 'routes']
  program_suites += {'http_' + name: files(name + '.c') + visitor_sources}
endforeach
