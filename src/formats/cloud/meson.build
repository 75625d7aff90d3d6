sources += files(
  'buckets.c',
  'index.c',
  'las-frame.c',
  'las-header.c',
  'las.c',
  'point-file.c',
  'records.c',
  'scratch.c',
  'shape.c',
  'tiling.c',
)
