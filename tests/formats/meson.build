unit_tests += ['bytes', 'merge', 'project', 'released', 'trees']
