proto_sources = files('arena.c', 'base64.c', 'fields.c', 'game.c', 'lines.c', 'parse.c', 'rpc.c',
                      'scan.c', 'spec.c')

subdir('documents')
subdir('pictures')

proto_needs = [sim_dep, cjson, sodium, libpng]
proto_dep = declare_dependency(
  link_with: static_library('proto', proto_sources, dependencies: proto_needs),
  dependencies: proto_needs)
