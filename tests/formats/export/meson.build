unit_tests += ['files', 'growth', 'looks', 'losses', 'motion', 'sampler', 'selection', 'session', 'survey', 'tree']
support += files('specimens.c', 'support.c')
