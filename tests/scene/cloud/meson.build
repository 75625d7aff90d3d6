unit_tests += ['index']
