sources += files(
  'births.c',
  'fields.c',
  'flight.c',
  'flock.c',
  'forces.c',
  'history.c',
  'joins.c',
  'life.c',
  'particles.c',
  'sprites.c',
)
