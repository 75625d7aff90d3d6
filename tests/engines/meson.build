unit_tests += ['formula', 'keyframes', 'engines', 'elapsed-time']
support += files('bench.c')
