unit_tests += [
  'steps/common',
  'steps/steps',
]
