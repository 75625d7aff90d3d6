sources += files(
  'filter.c',
  'outline.c',
  'row-look.c',
  'tree-drag.c',
  'tree-model.c',
  'tree-row.c',
  'tree.c',
)
