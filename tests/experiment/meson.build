unit_tests += [
  'experiment/dataset',
  'experiment/exports',
  'experiment/file',
  'experiment/honesty',
  'experiment/in-table',
  'experiment/lessons',
  'experiment/runner',
  'experiment/shipped-lessons',
]
subdir('analyses')
