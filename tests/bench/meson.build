# run.py builds and runs these.
executable('bench-edits', 'edits.c', dependencies: layer['edit'])
subdir('window')
