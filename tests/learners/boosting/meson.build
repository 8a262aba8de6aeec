unit_tests += [
  'learners/boosting/agreement',
  'learners/boosting/bins',
  'learners/boosting/ensemble',
  'learners/boosting/splits',
]
