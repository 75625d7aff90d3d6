unit_tests += ['pose']
