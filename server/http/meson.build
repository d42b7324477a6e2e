page_files = []
foreach name : ['index.html', 'style.css']
  page_files += files('../../clients/web' / name)
endforeach

server_sources += files('film.c', 'frames.c', 'listener.c', 'page.c', 'query.c', 'relay.c',
                        'request.c', 'routes.c', 'status.c', 'stream.c')
server_sources += custom_target('page_files', input: page_files, output: 'page_files.c',
                                command: [find_program('embed.sh'), '@INPUT@'], capture: true)
method_families += 'http'
