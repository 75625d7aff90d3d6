unit_tests += ['runs', 'tiles']
support += files('support.c')
