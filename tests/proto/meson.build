suites += {'proto_json': files('json.c'), 'proto_framing': files('framing.c')}
