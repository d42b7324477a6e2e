page_files = []
foreach name : ['index.html', 'style.css', 'icon.svg', 'logo.svg', 'api.js', 'dom.js', 'games.js',
                'home.js', 'jobs.js', 'leagues.js', 'live.js', 'main.js', 'playback.js', 'refresh.js',
                'replays.js', 'scores.js', 'screen.js', 'tables.js', 'viewer.js', 'words.js',
                'play.css', 'cabinet.js', 'choices.js', 'connect.js', 'delta.js', 'hands.js',
                'identity.js', 'inputs.js', 'keys.js', 'match.js', 'memory.js', 'play.js',
                'result.js', 'rpc.js', 'sound.js', 'stick.js']
  page_files += files('../../clients/web' / name)
endforeach

server_sources += files('replay_cursor.c', 'frames.c', 'listener.c', 'page.c', 'query.c', 'relay.c',
                        'request.c', 'routes.c', 'status.c', 'stream.c', 'upgrade.c')
server_sources += custom_target('page_files', input: page_files, output: 'page_files.c',
                                command: [embed, 'pf_page_files', '@INPUT@'], capture: true)
modules += 'http'
