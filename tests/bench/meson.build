executable('bench-edits', 'edits.c', dependencies: layer['edit'])
