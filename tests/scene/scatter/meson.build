unit_tests += ['places']
