defender_stage = files('stage.c')
foreach part : ['ship', 'aliens', 'shots', 'bodies', 'waves', 'screens', 'views', 'pictures',
                'long_play']
  suites += {'defender_' + part: files(part + '.c') + defender_stage}
endforeach
