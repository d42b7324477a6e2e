ai_sources += files('pilot.c', 'airman.c', 'robot.c')
policies += 'uridium_pilot'
