sources += files(
  'expanding.c',
  'scattering.c',
)
