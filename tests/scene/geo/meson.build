unit_tests += ['place']
