sources = []
sources += files(
  'convert.c',
  'diff.c',
  'do.c',
  'editing.c',
  'explain.c',
  'fields.c',
  'get.c',
  'info.c',
  'main.c',
  'merge.c',
  'meter.c',
  'operations.c',
  'set.c',
  'tool.c',
  'types.c',
  'validate.c',
)
subdir('picture')

tool = executable(
  'diorama-tool',
  sources,
  dependencies: [layer['render'], layer['edit']],
  implicit_include_directories: false,
  install: true,
)
