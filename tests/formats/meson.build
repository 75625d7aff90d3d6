unit_tests += ['merge', 'project', 'released', 'trees']
