# The daemon. Each folder adds to these lists.
server_sources = []
method_families = []

subdir('records')
subdir('display')
subdir('work')
subdir('jobs')
subdir('http')

server_needs = [ai_dep, proto_dep, db_dep, libuv, microhttpd]
server_dep = declare_dependency(
  link_with: static_library('server', server_sources, dependencies: server_needs),
  dependencies: server_needs)
