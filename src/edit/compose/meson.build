sources += files(
  'chore.c',
  'collect.c',
  'file-watch.c',
  'generate.c',
  'import.c',
  'lod.c',
  'moves.c',
  'proxies.c',
  'references.c',
  'relink.c',
  'reload.c',
  'simplify.c',
)
