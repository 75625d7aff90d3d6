unit_tests += ['faces', 'files', 'nodes']
support += files('../osg/support.c', '../mesh/meshes.c', 'flight.c')
