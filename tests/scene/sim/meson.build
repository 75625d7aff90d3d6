unit_tests += ['dof', 'light-points']
