sources += files(
  'bake.c',
  'choice.c',
  'finish.c',
  'holdings.c',
  'instances.c',
  'joints.c',
  'leaves.c',
  'lettering.c',
  'piece.c',
  'placing.c',
  'skins.c',
  'state-losses.c',
)
