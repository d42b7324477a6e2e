proto_sources += files('png.c')
