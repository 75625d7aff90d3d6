sources += files(
  'holdings.c',
  'kept-losses.c',
  'output.c',
  'ownership.c',
  'picture.c',
  'selection.c',
)
subdir('bake')
subdir('motion')
