unit_tests += ['attachments', 'binary', 'characters', 'effects', 'export', 'flip-books', 'kept', 'lexer', 'mapping', 'migration', 'programs', 'round-trip', 'syntax']
support += files('support.c', 'syntax/generate.c', 'syntax/support.c')
subdir('syntax')
