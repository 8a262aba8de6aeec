with_display = find_program('with-display')

# GTest programs: 'stress' is test-stress.c. The first list needs no display.
headless_tests = ['document', 'pace']
gui_unit_tests = ['stress', 'workspace']
subdir('panels')

foreach path : headless_tests + gui_unit_tests
  parts = path.split('/')
  name = '-'.join(['gui'] + parts)
  program = executable('test-' + name, fs.parent(path) / 'test-' + parts[-1] + '.c',
    'early-memory.c', dependencies: [app, support])
  if path in headless_tests
    test(name, program, env: test_env, protocol: 'tap', suite: 'gui', timeout: 600)
  else
    test(name, with_display, args: program, depends: ardoise_cli,
      env: test_env, protocol: 'tap', suite: 'gui', timeout: 600)
  endif
endforeach

# Debian's pyatspi is for Debian's Python. It warns about GTK 4, which must not be fatal.
test('gui-window', with_display,
  args: [
    'env', '-u', 'G_DEBUG', 'ARDOISE=' + ardoise.full_path(), 'ARDOISE_CLI=' + ardoise_cli.full_path(),
    '/usr/bin/python3', '-B', files('test_window.py'), '--verbose',
  ],
  depends: [ardoise, ardoise_cli], env: test_env, suite: 'gui', timeout: 900)
