sources += files(
  'branch.c',
  'conversion.c',
  'disk.c',
  'fragment.c',
  'gathering.c',
  'joining.c',
  'levels.c',
  'splicing.c',
  'spool.c',
  'tile-records.c',
  'usage.c',
)
