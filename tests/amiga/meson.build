support_sources += files('sheet.c')
suites += {
  'amiga_shapes': files('shapes.c'),
}
