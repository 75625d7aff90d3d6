unit_tests += ['binary', 'characters', 'export', 'kept', 'lexer', 'mapping', 'migration', 'round-trip', 'syntax']
support += files('support.c', 'syntax/generate.c', 'syntax/support.c')
subdir('syntax')
