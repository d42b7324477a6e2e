support_sources += files('machines.c')
suites += {
  'slots_reels': files('reels.c'),
  'slots_rules': files('rules.c'),
  'slots_figures': files('figures.c'),
  'slots_kernels': files('kernels.c'),
  'slots_pictures': files('pictures.c'),
}
