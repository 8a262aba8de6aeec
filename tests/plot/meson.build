unit_tests += [
  'plot/colours',
  'plot/compare',
  'plot/export',
  'plot/layout',
  'plot/toolkit',
]
unit_test_deps += declare_dependency(
  link_with: static_library('scenes', 'scenes.c', dependencies: [support, plot]),
)

subdir('figures')
