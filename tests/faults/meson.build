program_suites += {
  'faults_kills': files('kills.c', 'players.c'),
  'faults_full_disk': files('full_disk.c'),
  'faults_wrong_files': files('wrong_files.c'),
}
