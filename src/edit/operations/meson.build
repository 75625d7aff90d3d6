sources += files(
  'adding.c',
  'animation.c',
  'arguments.c',
  'arranging.c',
  'composing.c',
  'operation.c',
  'registry.c',
  'shading.c',
  'state.c',
  'structure.c',
  'trial.c',
)
