unit_tests += ['learners/trees/agreement', 'learners/trees/growing']
