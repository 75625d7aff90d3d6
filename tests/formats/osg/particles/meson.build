support += files('../support.c')
unit_tests += ['particles']
