sources += files(
  'census.c',
  'context.c',
  'image.c',
  'node.c',
  'opaque.c',
  'path.c',
  'resources.c',
  'scene.c',
  'types.c',
  'view.c',
)
subdir('nodes')
subdir('geometry')
subdir('state')
subdir('text')
subdir('pick')
subdir('explain')
