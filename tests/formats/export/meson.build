unit_tests += ['files', 'looks', 'motion', 'selection', 'tree']
support += files('support.c')
