sources += files(
  'dof.c',
  'dof-path.c',
  'light-points-read.c',
  'light-points-write.c',
  'mappings.c',
  'multi-switch.c',
  'revive.c',
  'sectors.c',
)
