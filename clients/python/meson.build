# The Python package, which `pip install` builds through pyproject.toml.
if not get_option('python')
  subdir_done()
endif

python = import('python').find_installation(pure: false)
package_dir = python.get_install_dir() / 'playfield'
install_subdir('playfield', install_dir: python.get_install_dir(), install_tag: 'python-runtime',
               exclude_directories: ['__pycache__', 'mcp_server/__pycache__',
                                     'research/__pycache__'])

# The package has its own copy of the program, so that it finds it wherever pip puts scripts.
alias_target('python_program',
  custom_target(input: playfield, output: 'playfield', command: ['cp', '@INPUT@', '@OUTPUT@'],
                install: true, install_dir: python.get_install_dir() / 'playfield' / 'bin',
                install_tag: 'python-runtime'))
