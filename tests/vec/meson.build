suites += {'vec_steps': files('steps.c', 'arrays.c'), 'vec_rules': files('rules.c', 'arrays.c')}
suites += {'vec_pipeline': files('pipeline.c', 'arrays.c')}
