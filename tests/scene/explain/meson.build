unit_tests += ['absence', 'explanation']
support += files('stage.c')
