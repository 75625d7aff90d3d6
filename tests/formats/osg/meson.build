unit_tests += ['export', 'kept', 'lexer', 'mapping', 'syntax']
support += files('support.c')
