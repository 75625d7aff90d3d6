unit_tests += ['history', 'registry', 'saving', 'structure']
