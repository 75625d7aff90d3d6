unit_tests += ['cut']
