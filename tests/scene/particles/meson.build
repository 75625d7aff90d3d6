support += files('../../render/stage.c')
unit_tests += ['flight', 'pictures']
