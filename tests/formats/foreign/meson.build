unit_tests += ['helper', 'models']
support += files('../osg/support.c')
