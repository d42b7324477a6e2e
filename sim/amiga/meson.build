sim_sources += files(
  'beam.c', 'blitter.c', 'budget.c', 'budget_picture.c', 'bus.c', 'chips.c', 'frame.c',
  'multiplexer.c', 'pixels.c', 'registers.c', 'renderer.c', 'shrink.c',
  'kit/art.c', 'kit/canvas.c', 'kit/colours.c', 'kit/copper_list.c', 'kit/font.c', 'kit/objects.c',
  'kit/list_writer.c', 'kit/screen.c', 'kit/shapes.c', 'kit/sprites.c', 'kit/text.c',
  'tuned/gray.c', 'tuned/quick_copper.c', 'tuned/rgb.c', 'tuned/scanner.c', 'tuned/strips.c')
simd_sources += files('tuned/blit.c', 'tuned/row_loops.c')
sim_sources += files(
  'ilbm/body.c', 'ilbm/chunks.c', 'ilbm/decode.c', 'ilbm/palettes.c', 'ilbm/pchg.c', 'ilbm/read.c',
  'ilbm/screen.c', 'ilbm/show.c', 'ilbm/viewer.c')
