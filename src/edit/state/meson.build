sources += files(
  'convert.c',
  'monitor.c',
  'named-slots.c',
  'number-edit.c',
  'paint.c',
  'parts.c',
  'references.c',
  'state-edit.c',
  'value-edit.c',
)
