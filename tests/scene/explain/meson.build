unit_tests += ['absence', 'explanation', 'presence']
support += files('stage.c')
