support_sources += files('machines.c')
suites += {
  'slots_kernels': files('kernels.c'),
  'slots_pictures': files('pictures.c'),
}
