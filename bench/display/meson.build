benchmarks += {'display': files('frames.c'), 'budget': files('budget.c')}
