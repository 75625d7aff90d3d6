sources += files(
  'branch.c',
  'conversion.c',
  'fragment.c',
  'gathering.c',
  'joining.c',
  'splicing.c',
  'spool.c',
  'tile-records.c',
  'usage.c',
)
