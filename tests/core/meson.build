unit_tests += ['id-table', 'maths', 'pool', 'value', 'wire']
