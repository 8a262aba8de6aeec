unit_tests += [
  'base/numbers',
  'base/threads',
]
