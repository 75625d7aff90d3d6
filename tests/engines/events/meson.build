unit_tests += ['events', 'senses', 'sound', 'sync']
support += files('theatre.c')
