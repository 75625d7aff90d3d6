sources += files(
  'convert.c',
  'monitor.c',
  'muting.c',
  'named-slots.c',
  'number-edit.c',
  'paint.c',
  'parts.c',
  'references.c',
  'state-edit.c',
  'stencils.c',
  'value-edit.c',
)
