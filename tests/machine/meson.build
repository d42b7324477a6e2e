suites += {
  'machine_agreement': files('agreement.c', 'sketch.c'),
  'machine_files': files('files.c', 'sketch.c'),
  'machine_studies': files('studies.c'),
}
