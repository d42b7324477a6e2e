support_sources += files('sheet.c')
suites += {
  'amiga_agreement': files('agreement.c'),
  'amiga_shapes': files('shapes.c'),
}
