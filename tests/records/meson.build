support_sources += files('shell.c')

foreach name : ['recorder', 'text_files']
  suites += {'records_' + name: files(name + '.c')}
endforeach
foreach name : ['commands', 'forgeries', 'ranked']
  program_suites += {'records_' + name: files(name + '.c')}
endforeach
