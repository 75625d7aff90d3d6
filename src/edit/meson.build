subdir('transform')
subdir('state')
subdir('animation')
subdir('compose')
