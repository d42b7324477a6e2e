sim_sources += files('paddle.c', 'ball.c', 'screen.c', 'screen_draw.c', 'charset.c',
                     'demo.c', 'demo_observe.c', 'demo_draw.c',
                     'pong.c', 'pong_observe.c', 'pong_draw.c', 'pong_lanes.c', 'vic.c',
                     'breakout.c', 'breakout_observe.c', 'breakout_draw.c')
games += ['pong', 'breakout', 'paddle_demo']
