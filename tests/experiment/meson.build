unit_tests += [
  'experiment/dataset',
  'experiment/file',
  'experiment/honesty',
  'experiment/lessons',
  'experiment/runner',
  'experiment/shipped-lessons',
]
subdir('analyses')
