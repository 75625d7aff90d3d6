unit_tests += ['following', 'handles']
