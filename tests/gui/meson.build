with_display = find_program('with-display')

# GTest programs: 'stress' is test-stress.c. The first list needs no display.
headless_tests = ['document', 'pace']
gui_unit_tests = []
subdir('panels')

foreach path : headless_tests + gui_unit_tests
  parts = path.split('/')
  name = '-'.join(['gui'] + parts)
  program = executable('test-' + name, fs.parent(path) / 'test-' + parts[-1] + '.c',
    dependencies: [app, support])
  if path in headless_tests
    test(name, program, env: test_env, protocol: 'tap', suite: 'gui', timeout: 600)
  else
    test(name, with_display, args: program,
      env: test_env, protocol: 'tap', suite: 'gui', timeout: 600)
  endif
endforeach
