unit_tests += ['operations', 'query']
