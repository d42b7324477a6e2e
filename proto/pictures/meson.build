proto_sources += files('png.c', 'scene.c', 'y4m.c')
