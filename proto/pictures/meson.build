# Not in the library, which has no need of libpng.
picture_sources = files('png.c', 'scene.c', 'y4m.c')
