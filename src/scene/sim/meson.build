sources += files(
  'dof.c',
  'dof-fields.c',
  'light-fields.c',
  'light-points.c',
  'light-shine.c',
  'light-surface.c',
  'multi-switch.c',
  'types.c',
)
