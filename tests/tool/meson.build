unit_tests += ['tool']
