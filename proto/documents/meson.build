proto_sources += files('assets.c', 'json_file.c', 'replay.c')
