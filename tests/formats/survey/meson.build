unit_tests += ['survey']
