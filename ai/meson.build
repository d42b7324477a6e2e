# Policies, kernels, solvers and statistics. Each folder adds to these lists.
ai_sources = files('builtin_policies.c', 'studies.c', 'tap.c')
policies = []
kernels = []
solvers = []

subdir('batch')
subdir('solve')
subdir('arena')
subdir('exploit')
subdir('study')
subdir('suite')
subdir('check')
subdir('transfer')
subdir('slots')
subdir('paddles')
subdir('defender')
subdir('uridium')
subdir('machine')
policies += 'tap'
subdir('net')

foreach name, entries : {'policy': policies, 'kernel': kernels, 'solver': solvers}
  configure_file(input: entries_template, output: name + '_entries.h',
                 configuration: {'entries': entries.length() > 0 ? 'ENTRY(' + ') ENTRY('.join(entries) + ')' : ''})
endforeach
