sources = []
subdir('viewport')
subdir('inspector')
subdir('state-page')
subdir('history')
subdir('connections')
subdir('timeline')
subdir('files')
