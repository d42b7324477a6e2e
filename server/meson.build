# The daemon. Each folder adds to these lists; see module.h.
server_sources = files('access.c', 'alarm.c', 'call.c', 'client.c', 'connection.c', 'context.c',
                       'dispatch.c', 'info.c', 'limits.c', 'list.c', 'listener.c', 'log.c',
                       'module.c', 'proxy.c', 'roster.c', 'server.c', 'session.c', 'shares.c',
                       'tokens.c', 'websocket.c', 'workers.c')
modules = ['info', 'access']

subdir('host')
subdir('records')
subdir('display')
subdir('jobs')
subdir('league')
subdir('http')
modules += 'parking'

configure_file(input: entries_template, output: 'module_entries.h',
               configuration: {'entries': 'ENTRY(' + ') ENTRY('.join(modules) + ')'})

server_needs = [db_dep, giflib, libpng, libuv, libmd, microhttpd, wslay]
server_dep = declare_dependency(
  link_with: static_library('server', server_sources, picture_sources, dependencies: server_needs,
                            implicit_include_directories: false), # or limits.h would hide libc's
  dependencies: server_needs)
