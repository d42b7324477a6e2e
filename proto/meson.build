proto_sources = files('arena.c', 'base64.c', 'fields.c', 'game.c', 'lines.c', 'parse.c', 'rpc.c',
                      'scan.c', 'spec.c')

subdir('documents')
subdir('pictures')
