proto_sources = files('arena.c', 'base64.c', 'csv.c', 'env_config.c', 'fields.c', 'flat.c', 'game.c', 'lines.c', 'parse.c', 'rpc.c',
                      'scan.c', 'spec.c', 'vec_config.c')

subdir('documents')
subdir('machine')
subdir('pictures')
