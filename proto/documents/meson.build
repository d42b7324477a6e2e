proto_sources += files('json_file.c', 'replay.c', 'text_file.c')
