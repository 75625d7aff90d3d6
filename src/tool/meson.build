sources = []
sources += files(
  'convert.c',
  'diff.c',
  'explain.c',
  'get.c',
  'info.c',
  'main.c',
  'merge.c',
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
