unit_tests += ['merge', 'project']
