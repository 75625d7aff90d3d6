unit_tests += ['absence', 'explanation', 'particles', 'presence', 'remarks']
support += files('cases.c', 'stage.c')
