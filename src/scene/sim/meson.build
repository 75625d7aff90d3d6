sources += files(
  'types.c',
)
