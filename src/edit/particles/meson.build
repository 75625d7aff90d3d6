sources += files(
  'operations.c',
  'presets.c',
  'sprites.c',
)
