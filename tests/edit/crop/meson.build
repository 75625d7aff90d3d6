unit_tests += ['crop']
