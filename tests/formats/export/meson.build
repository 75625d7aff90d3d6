unit_tests += ['files', 'growth', 'looks', 'motion', 'sampler', 'selection', 'session', 'survey', 'tree']
support += files('support.c')
