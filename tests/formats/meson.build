unit_tests += ['bytes', 'links', 'merge', 'merge-effects', 'project', 'released', 'trees']
