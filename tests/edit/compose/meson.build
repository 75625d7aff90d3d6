unit_tests += ['files', 'import', 'lod', 'proxies']
support += files('models.c', '../../formats/osg/support.c')
