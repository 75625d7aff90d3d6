unit_tests += ['absence', 'explanation', 'presence', 'remarks']
support += files('cases.c', 'stage.c')
