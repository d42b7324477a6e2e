server_sources += files('clock.c', 'env.c', 'env_create.c', 'env_play.c',
                        'env_rewind.c', 'handle.c', 'hosted.c', 'index.c', 'instance.c', 'move.c',
                        'recording.c', 'screens.c', 'vec.c', 'vec_arrays.c', 'vec_input.c',
                        'vec_pass.c', 'vec_rewind.c', 'timestep.c', 'timestep_arrays.c', 'watch.c')
modules += ['env', 'watch', 'vec']
server_sources += files('feed.c', 'parking.c', 'stick.c')
