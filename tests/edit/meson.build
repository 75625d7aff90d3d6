unit_tests += ['history', 'registry', 'structure']
