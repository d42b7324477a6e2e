sim_sources += files('paddle.c', 'ball.c', 'screen.c', 'screen_draw.c', 'charset.c',
                     'demo.c', 'demo_observe.c', 'demo_draw.c',
                     'pong.c', 'pong_observe.c', 'pong_draw.c', 'vic.c',
                     'breakout.c', 'breakout_observe.c', 'breakout_draw.c')
simd_sources += files('pong_kernel.c', 'breakout_kernel.c')
vec_kernels += ['pong', 'breakout']
games += ['pong', 'breakout', 'paddle_demo']
