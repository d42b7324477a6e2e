ai_sources += files('track.c')
policies += ['pong_track', 'breakout_track']
