unit_tests += ['pick']
