unit_tests += ['guard', 'programs', 'typing']
