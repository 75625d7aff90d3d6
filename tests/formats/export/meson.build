unit_tests += ['files', 'looks', 'motion', 'sampler', 'selection', 'tree']
support += files('support.c')
