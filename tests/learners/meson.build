subdir('trees')
subdir('boosting')

unit_test_deps += declare_dependency(
  link_with: static_library('fixtures', 'fixtures.c', dependencies: support),
)
unit_tests += [
  'learners/agreement',
  'learners/common',
  'learners/linear',
  'learners/neighbours',
  'learners/recall',
  'learners/svm',
]
