unit_tests += [
  'experiment/dataset',
  'experiment/file',
  'experiment/honesty',
  'experiment/lessons',
  'experiment/runner',
]
if fs.exists('analyses/meson.build')
  subdir('analyses')
endif
