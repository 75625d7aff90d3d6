sources += files(
  'cells.c',
  'chunk.c',
  'cluster.c',
  'crowds.c',
  'merge.c',
  'mesh-cache.c',
  'mesh.c',
  'patches.c',
)
