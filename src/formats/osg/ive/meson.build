record_sources += files(
  'arrays.c',
  'classes.c',
  'images.c',
  'kits.c',
  'layout.c',
  'nodes.c',
  'reader.c',
  'state.c',
  'terrain.c',
  'writer.c',
)
