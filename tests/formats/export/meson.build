unit_tests += ['files', 'looks', 'motion', 'sampler', 'selection', 'survey', 'tree']
support += files('support.c')
