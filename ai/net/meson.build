ai_sources += files('file.c', 'policy.c', 'safetensors.c')
simd_sources += files('forward.c')
policies += 'net'
