sources += files(
  'diff.c',
  'file-search.c',
  'files.c',
  'format-list.c',
  'formats.c',
  'json-pieces.c',
  'json-text.c',
  'left-out.c',
)
subdir('project')
subdir('image')
subdir('osg')
subdir('gltf')
subdir('export')
subdir('mesh')
subdir('foreign')
subdir('sound')
