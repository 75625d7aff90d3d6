sources += files(
  'bake.c',
  'choice.c',
  'finish.c',
  'holdings.c',
  'instances.c',
  'leaves.c',
  'lettering.c',
  'piece.c',
  'placing.c',
  'skins.c',
  'state-losses.c',
)
