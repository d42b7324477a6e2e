fuzz_targets = files('entry.c', 'fuzz.c', 'ilbm.c', 'net.c', 'replay.c', 'request.c', 'scene.c',
                     'session.c', 'websocket.c')

suites += {'fuzz_corpus': files('corpus.c') + fuzz_targets}

if get_option('fuzz')
  executable('fuzzer', fuzz_targets, link_args: '-fsanitize=fuzzer', dependencies: server_dep,
             build_by_default: false)
endif
