unit_tests += ['geometry', 'nodes', 'resources', 'state']
