# Each folder adds to these lists. A suite is `'name': files(...)`, and becomes the program
# build/tests/name. Only those in `program_suites` wait for the playfield program to be built.
support_sources = files('support/test.c', 'support/levels.c', 'support/setup.c',
                        'support/network.c')
suites = {}
program_suites = {}

foreach folder : ['core', 'vec', 'games', 'amiga', 'transfer', 'slots', 'paddles', 'defender',
                  'uridium', 'batch', 'solve', 'arena', 'proto', 'db', 'server', 'records', 'jobs',
                  'http', 'cli', 'play', 'extend', 'faults', 'fuzz', 'promises', 'machine']
  subdir(folder)
endforeach

test_needs = [cli_dep, dependency('cmocka')]
sanitized = get_option('b_sanitize') != 'none'
test_facts = ['-DTEST_SANITIZED=@0@'.format(sanitized.to_int()),
              '-DTEST_PROGRAM="@0@"'.format(playfield.full_path()),
              '-DTEST_SOURCE_ROOT="@0@"'.format(meson.project_source_root())]
support = static_library('support', support_sources, c_args: test_facts, dependencies: test_needs)

# These start first, so that none of them is left to run alone at the end.
slowest = ['cli_exploit', 'http_page', 'http_play', 'server_shares']

suite_programs = []
foreach name, sources : suites + program_suites
  suite = executable(name, sources, c_args: test_facts, link_with: support,
                     dependencies: test_needs, build_by_default: false)
  test(name, suite, timeout: 600, priority: name in slowest ? 1 : 0,
       suite: name in suites ? 'library' : 'program',
       depends: name in suites ? [] : playfield)
  suite_programs += suite
endforeach
alias_target('suites', suite_programs)
