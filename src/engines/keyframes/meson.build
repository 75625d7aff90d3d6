sources += files(
  'curve.c',
  'keyframes.c',
  'ramp.c',
)
