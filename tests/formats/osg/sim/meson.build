unit_tests += ['sim']
support += files('../support.c')
