sources += files(
  'diff.c',
  'files.c',
  'format-list.c',
  'formats.c',
)
subdir('project')
subdir('image')
subdir('osg')
subdir('gltf')
subdir('export')
subdir('foreign')
subdir('sound')
