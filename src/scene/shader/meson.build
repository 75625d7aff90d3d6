sources += files(
  'define.c',
  'job.c',
  'program.c',
  'shader.c',
  'translation.c',
  'translator.c',
  'uniform.c',
  'uses.c',
)
