proto_sources += files('text_file.c')
