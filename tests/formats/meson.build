unit_tests += ['bytes', 'links', 'loading', 'merge', 'merge-effects', 'project', 'released', 'sources', 'trees']
