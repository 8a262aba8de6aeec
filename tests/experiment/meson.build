unit_tests += [
  'experiment/dataset',
  'experiment/file',
  'experiment/honesty',
  'experiment/lessons',
  'experiment/runner',
]
subdir('analyses')
