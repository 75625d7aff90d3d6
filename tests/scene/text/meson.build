unit_tests += ['layout']
