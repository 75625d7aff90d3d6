unit_tests += ['project']
