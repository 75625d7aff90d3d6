unit_tests += ['animation', 'arrays', 'damage', 'keeping', 'look', 'nodes']
support += files('model.c', '../export/support.c', '../osg/support.c', '../../render/stage.c')
