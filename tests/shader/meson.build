support += files('../render/stage.c')
unit_tests += ['drawing', 'pictures', 'translation']
