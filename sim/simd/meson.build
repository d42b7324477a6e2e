sim_sources += files('level.c')

# Each level's width in bytes, and its instructions, which pf_simd_highest must check for.
simd_widths = {'portable': [16, []]}
if host_machine.cpu_family() == 'x86_64'
  avx2 = ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt']
  avx512 = ['-mavx512f', '-mavx512bw', '-mavx512dq', '-mavx512vl', '-mavx512vbmi', '-mavx512bitalg']
  simd_widths += {'avx2': [32, avx2], 'avx512': [64, avx2 + avx512]}
endif

# The compiler's arguments, by level.
simd_levels = {}
foreach level, facts : simd_widths
  simd_levels += {level: facts[1] + ['-DPF_SIMD_SUFFIX=_' + level,
                                     '-DPF_SIMD_LEVEL_BYTES=@0@'.format(facts[0])]}
endforeach
