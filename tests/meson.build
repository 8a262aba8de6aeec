test_env = environment({
  'G_TEST_SRCDIR': meson.project_source_root(),
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'G_DEBUG': 'gc-friendly,fatal-warnings',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'lsan.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
})

subdir('support')

# Each folder adds the GTest programs that it holds: 'base/sort' is base/test-sort.c.
unit_tests = []
unit_test_deps = [support, plot]
foreach folder : ['base', 'table', 'metrics', 'learners', 'steps', 'experiment', 'plot', 'cli']
  subdir(folder)
endforeach

unit_test_programs = {}
foreach path : unit_tests
  parts = path.split('/')
  name = '-'.join(parts)
  source = fs.parent(path) / 'test-' + parts[-1] + '.c'
  unit_test_programs += {path: executable('test-' + name, source, dependencies: unit_test_deps)}
  test(name, unit_test_programs[path],
    depends: ardoise_cli, env: test_env, protocol: 'tap', suite: parts[0], timeout: 600)
endforeach

list_learners = executable('list-learners', '../build-aux/list-learners.c', dependencies: steps)
test('docs-learners', find_program('sh'), suite: 'docs', env: test_env,
  args: ['-c', '"$0" | diff "$1" -', list_learners, files('../docs/learners.md')])

subdir('po')
subdir('fuzz')
subdir('bench')
if get_option('window')
  subdir('gui')
endif
