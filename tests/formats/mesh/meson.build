unit_tests += ['numbers', 'obj', 'ply', 'stl']
support += files('../osg/support.c', 'meshes.c')
