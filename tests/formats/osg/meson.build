unit_tests += ['characters', 'export', 'kept', 'lexer', 'mapping', 'syntax']
support += files('support.c')
subdir('syntax')
