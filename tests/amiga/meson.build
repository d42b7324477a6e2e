support_sources += files('iff.c', 'rig.c', 'sheet.c')
suites += {
  'amiga_agreement': files('agreement.c'),
  'amiga_blitter': files('blitter.c'),
  'amiga_copper': files('copper.c'),
  'amiga_games': files('games.c'),
  'amiga_ilbm': files('ilbm.c'),
  'amiga_ilbm_screens': files('ilbm_screens.c'),
  'amiga_kit': files('kit.c'),
  'amiga_planes': files('planes.c'),
  'amiga_scenes': files('scenes.c'),
  'amiga_shapes': files('shapes.c'),
}
program_suites += {'amiga_commands': files('commands.c')}
