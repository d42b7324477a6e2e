support_sources += files('support.c')
suites += {
  'transfer_kernel': files('kernel.c'),
}
