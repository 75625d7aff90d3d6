sources += files(
  'filter.c',
  'row-look.c',
  'tree-drag.c',
  'tree-model.c',
  'tree-row.c',
  'tree-rows.c',
  'tree.c',
)
