foreach part : ['paddle', 'pong', 'breakout']
  suites += {'paddles_' + part: files(part + '.c', 'views.c')}
endforeach
suites += {'paddles_pictures': files('pictures.c')}
