# Each folder adds `'its name': files(...)`, which becomes the program build/bench/bench_NAME.
benchmarks = {}

foreach folder : ['transfer', 'slots', 'solve', 'batch', 'display', 'arcade', 'server', 'store',
                  'latency', 'load', 'machine', 'people', 'budget', 'year']
  subdir(folder)
endforeach

bench_support = static_library('bench', 'support/bench.c', '../tests/support/setup.c',
                               '../tests/support/levels.c',
                               dependencies: cli_dep)
bench_programs = [playfield]
foreach name, sources : benchmarks
  bench_programs += executable('bench_' + name, sources, link_with: bench_support, dependencies: cli_dep,
                               c_args: '-DBENCH_PROGRAM="@0@"'.format(playfield.full_path()),
                               build_by_default: false)
endforeach
alias_target('benchmarks', bench_programs)
