unit_tests += ['las']
support += files('../osg/support.c', '../mesh/meshes.c')
