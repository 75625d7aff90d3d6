sources += files(
  'look-table.c',
  'state-tree.c',
  'user-programs.c',
)
