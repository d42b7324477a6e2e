project('playfield', 'c', version: '0.1.0', license: 'MIT', meson_version: '>= 1.0',
        default_options: ['c_std=c17', 'warning_level=2', 'buildtype=release'])

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE', '-DPF_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla', '-Wformat-security',
    '-Wno-missing-field-initializers', '-Wno-format-truncation',
    '-ffp-contract=off', # the same figures on every processor
    '-fno-semantic-interposition'),
  language: 'c')

if get_option('fuzz')
  # Edge counters alone, which cost so little that the suites can share the build.
  add_project_arguments('-fsanitize-coverage=inline-8bit-counters,pc-table', language: 'c')
endif

root = include_directories('.')
threads = dependency('threads')
libm = cc.find_library('m')
cjson = dependency('libcjson')
libpng = dependency('libpng')
libuv = dependency('libuv')
microhttpd = dependency('libmicrohttpd')
sodium = dependency('libsodium')
sqlite = dependency('sqlite3')
xxhash = dependency('libxxhash')
zstd = dependency('libzstd')

# Each layer may use those before it.
subdir('sim')
subdir('proto')
subdir('ai')
subdir('db')
subdir('server')
subdir('clients/cli')

playfield = executable('playfield', cli_main, dependencies: cli_dep, install: true)

subdir('clients/python')
subdir('packaging')
if get_option('development')
  subdir('tests')
  subdir('bench')
  subdir('clients/examples')
endif
