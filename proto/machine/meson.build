proto_sources += files('file.c', 'read.c', 'sheets.c', 'write.c')
proto_sources += custom_target(
  'design_files', output: 'design_files.c', capture: true,
  input: files('designs/orchard.json', 'designs/tumble.json', 'designs/liberty.json'),
  command: [embed, 'pf_design_files', '@INPUT@'])
