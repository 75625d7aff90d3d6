unit_tests += ['cuts', 'pick']
