unit_tests += ['learners/trees/agreement', 'learners/trees/cuts', 'learners/trees/growing']
