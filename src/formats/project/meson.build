sources += files(
  'assemble.c',
  'from-json.c',
  'object-reader.c',
  'outline.c',
  'read.c',
  'to-json.c',
  'write.c',
)
