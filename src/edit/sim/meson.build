sources += files(
  'hinge.c',
  'lights.c',
  'set-operations.c',
  'sets.c',
)
