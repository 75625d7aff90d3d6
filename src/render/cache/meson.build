sources += files(
  'cells.c',
  'chunk.c',
  'cluster.c',
  'merge.c',
  'mesh-cache.c',
  'mesh.c',
)
