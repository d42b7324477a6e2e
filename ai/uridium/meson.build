ai_sources += files('pilot.c', 'flight_policy.c', 'robot.c')
policies += 'uridium_pilot'
