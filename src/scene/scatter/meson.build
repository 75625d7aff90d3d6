sources += files(
  'ground.c',
  'places.c',
  'scatter.c',
  'types.c',
)
