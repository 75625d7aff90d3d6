sources += files(
  'diff.c',
  'files.c',
  'format-list.c',
  'formats.c',
)
subdir('project')
subdir('image')
subdir('osg')
