unit_tests += ['maths', 'value', 'wire']
