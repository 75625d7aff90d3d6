unit_tests += ['joint', 'lights', 'sets']
support += files('support.c')
