visitor_sources = files('visitor.c', '../server/fixture.c')

foreach name : ['frames', 'guards', 'routes']
  program_suites += {'http_' + name: files(name + '.c') + visitor_sources}
endforeach
program_suites += {'http_page': files('page.c', 'browser.c') + visitor_sources}
program_suites += {'http_websocket': files('websocket.c', 'web_client.c') + visitor_sources}
program_suites += {'http_play': files('play.c', 'browser.c') + visitor_sources}
