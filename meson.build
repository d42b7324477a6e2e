project('playfield', 'c', license: 'MIT', meson_version: '>= 1.0',
        version: run_command('sed', '-n', 's/^#define PF_VERSION "\\(.*\\)"/\\1/p',
                             'sim/core/version.h', check: true).stdout().strip(),
        default_options: ['c_std=c17', 'warning_level=2', 'buildtype=release'])

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE', '-fvisibility=hidden',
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
embed = find_program('scripts/embed.sh')
threads = dependency('threads')
libm = cc.find_library('m')
libdl = dependency('dl')
cjson = dependency('libcjson', version: '>= 1.7.13')
giflib = dependency('libgif', version: '>= 5.1.0', required: false)
if not giflib.found() # only some systems give it a pkg-config file
  giflib = cc.find_library('gif', has_headers: 'gif_lib.h')
endif
libmd = dependency('libmd')
libpng = dependency('libpng', version: '>= 1.6.0')
libuv = dependency('libuv', version: '>= 1.43.0')
microhttpd = dependency('libmicrohttpd', version: '>= 0.9.75')
sodium = dependency('libsodium', version: '>= 1.0.18')
sqlite = dependency('sqlite3', version: '>= 3.37.0')
utf8proc = dependency('libutf8proc', version: '>= 2.1.0')
wslay = cc.find_library('wslay', has_headers: 'wslay/wslay.h')
xxhash = dependency('libxxhash', version: '>= 0.8.0')
zstd = dependency('libzstd', version: '>= 1.4.0')

# Each layer may use those before it. The first three make libplayfield.
subdir('sim')
subdir('proto')
subdir('ai')

library_needs = [cjson, libdl, libm, sodium, threads, xxhash, zstd]
simd_builds = []
foreach level, arguments : simd_levels
  simd_builds += static_library('simd_' + level, simd_sources, c_args: arguments,
                                include_directories: root, dependencies: library_needs)
endforeach
libplayfield = both_libraries(
  'playfield', sim_sources, proto_sources, ai_sources, link_whole: simd_builds,
  dependencies: library_needs, install: not get_option('python'),
  soversion: cc.get_define('PF_INTERFACE_VERSION', prefix: '#include "sim/core/version.h"',
                           include_directories: root))
library_dep = declare_dependency(link_with: libplayfield.get_static_lib(),
                                 include_directories: root, dependencies: library_needs)
# For what loads plugins, which find the library's functions in it.
plugin_host_dep = declare_dependency(link_whole: libplayfield.get_static_lib(),
                                     link_args: '-rdynamic', dependencies: library_dep)

subdir('db')
subdir('server')
subdir('clients/cli')

playfield = executable('playfield', cli_main, dependencies: [plugin_host_dep, cli_dep],
                       install: not get_option('python'))

subdir('clients/python')
subdir('packaging')
if get_option('development')
  subdir('tests')
  subdir('bench')
  subdir('clients/examples')
endif
