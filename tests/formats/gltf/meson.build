unit_tests += ['animation', 'arrays', 'damage', 'look', 'nodes']
support += files('model.c', '../osg/support.c', '../../render/stage.c')
