unit_tests += ['maths', 'pool', 'value', 'wire']
