unit_tests += ['translation']
