unit_tests += ['flight']
