visitor_sources = files('visitor.c', '../server/fixture.c')

foreach name : ['frames', 'guards', 'routes']
  program_suites += {'http_' + name: files(name + '.c') + visitor_sources}
endforeach
program_suites += {'http_page': files('page.c', 'browser.c') + visitor_sources}
