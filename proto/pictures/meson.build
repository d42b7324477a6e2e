# Not in the library, which has no need of libpng or giflib.
picture_sources = files('delta.c', 'frame_scene.c', 'gif.c', 'png.c', 'scene.c', 'y4m.c')
