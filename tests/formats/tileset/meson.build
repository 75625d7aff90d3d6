unit_tests += ['content', 'trees']
support += files('tiles.c')
