benchmarks += {'machine': files('machine.c')}
