sources += files(
  'convert.c',
  'number-edit.c',
  'paint.c',
  'parts.c',
  'references.c',
  'state-edit.c',
  'value-edit.c',
)
