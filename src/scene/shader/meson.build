sources += files(
  'define.c',
  'program.c',
  'shader.c',
  'uniform.c',
)
