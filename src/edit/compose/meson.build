sources += files(
  'collect.c',
  'file-watch.c',
  'generate.c',
  'import.c',
  'lod.c',
  'proxies.c',
  'references.c',
  'relink.c',
  'simplify.c',
)
