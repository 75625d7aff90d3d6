sources += files('format-list.c')
subdir('project')
subdir('image')
subdir('osg')
