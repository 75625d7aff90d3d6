unit_tests += ['placing']
