sources = []
subdir('picture')
