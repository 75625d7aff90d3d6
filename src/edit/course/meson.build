sources += files(
  'following.c',
  'knob-drag.c',
  'pencil.c',
  'places.c',
  'sketch-course.c',
  'sketch-emitter.c',
  'sketch.c',
)
