# The Python package. `pip install` builds all of it, through pyproject.toml, and scripts/python.sh
# builds the extension alone.
if not get_option('python') and get_option('extension_for') == ''
  subdir_done()
endif

python = (get_option('python') ? import('python').find_installation(pure: false)
                               : import('python').find_installation(get_option('extension_for')))
package_dir = python.get_install_dir() / 'playfield'

numpy_headers = meson.current_build_dir() / 'numpy-include'
run_command(python, 'native/copy-numpy-headers.py', numpy_headers, check: true)

# It has the whole library, where plugins find its functions.
extension = shared_module(
  '_native', name_prefix: '', name_suffix: 'abi3.so',
  sources: files('native/episode.c', 'native/expert.c',
                 'native/instance.c', 'native/module.c', 'native/pool.c',
                 'native/rollouts.c', 'native/setup.c', 'native/state.c', 'native/values.c',
                 'native/vector.c', 'native/vector_pass.c'),
  c_args: ['-DPy_LIMITED_API=0x030b0000', '-isystem', numpy_headers],
  link_args: '-Wl,-Bsymbolic-functions', link_whole: libplayfield.get_static_lib(),
  dependencies: [library_dep, python.dependency(include_type: 'system')],
  install: get_option('python'), install_dir: package_dir, install_tag: 'python-runtime')
alias_target('extension', extension)

if not get_option('python')
  subdir_done()
endif

install_subdir('playfield', install_dir: python.get_install_dir(), install_tag: 'python-runtime',
               exclude_files: '_native.abi3.so',
               exclude_directories: ['__pycache__', 'mcp_server/__pycache__',
                                     'language/__pycache__', 'research/__pycache__'])

python.install_sources('_playfield_command.py')

# The program is inside the package, which so finds it wherever pip puts scripts.
alias_target('python_program',
  custom_target(input: playfield, output: 'playfield', command: ['cp', '@INPUT@', '@OUTPUT@'],
                install: true, install_dir: package_dir / 'bin', install_tag: 'python-runtime'))
