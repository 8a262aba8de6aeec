unit_tests += ['experiment/analyses/columns', 'experiment/analyses/models']
