# The helper process that runs glslang and SPIRV-Cross; formats/foreign/helper.h starts it.
# These need neither library, and have a fuzz target.
rewriter_sources = files('built-ins.c', 'rewrite.c', 'tokens.c')

translator = executable(
  'diorama-translator',
  'back-end.c',
  'front-end.c',
  'main.c',
  'module.c',
  'polish.c',
  'translate.c',
  'unit.c',
  'variables.c',
  rewriter_sources,
  dependencies: [layer['formats'], glslang, glslang_limits, spirv_cross],
  c_args: '-DDIO_SANITIZED=@0@'.format(get_option('b_sanitize') == 'none' ? 0 : 1),
  link_language: 'cpp',
  implicit_include_directories: false,
  install: true,
  install_dir: get_option('libexecdir') / 'diorama',
)
