benchmarks += {'people': files('people.c', 'person.c', 'slow_line.c',
                               '../../tests/http/web_client.c',
                               '../../tests/server/launch.c')}
