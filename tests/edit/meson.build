unit_tests += ['history', 'random', 'registry', 'saving', 'structure', 'task', 'work']
