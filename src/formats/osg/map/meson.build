sources += files(
  'export.c',
  'holdings.c',
  'import-file.c',
  'import.c',
  'keep.c',
  'look.c',
  'mapping.c',
  'objects.c',
  'physical.c',
  'restore.c',
  'rows.c',
  'stand-ins.c',
)
