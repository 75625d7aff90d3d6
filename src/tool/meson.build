sources = []
sources += files(
  'convert.c',
  'explain.c',
  'get.c',
  'info.c',
  'main.c',
  'set.c',
  'tool.c',
  'types.c',
  'validate.c',
)
subdir('picture')

tool = executable(
  'diorama-tool',
  sources,
  dependencies: layer['render'],
  implicit_include_directories: false,
  install: true,
)
