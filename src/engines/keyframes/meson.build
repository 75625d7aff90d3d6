sources += files(
  'curve.c',
  'key-list.c',
  'keyframes.c',
  'ramp.c',
)
