unit_tests += ['geometry', 'nodes', 'state']
