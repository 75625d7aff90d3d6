sources += files(
  'fields.c',
  'forces.c',
  'particles.c',
)
