sources += files(
  'holdings.c',
  'kept-losses.c',
  'losses.c',
  'options.c',
  'output.c',
  'ownership.c',
  'picture.c',
  'selection.c',
)
subdir('bake')
subdir('motion')
subdir('obj')
