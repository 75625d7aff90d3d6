sources += files(
  'assemble.c',
  'from-json.c',
  'merge-values.c',
  'merge.c',
  'object-reader.c',
  'object-writer.c',
  'outline.c',
  'read.c',
  'records.c',
  'snapshot.c',
  'to-json.c',
)
