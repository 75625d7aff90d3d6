# The helper process that runs glslang and SPIRV-Cross; formats/foreign/helper.h starts it.
translator_sources = files(
  'back-end.c',
  'built-ins.c',
  'front-end.c',
  'module.c',
  'polish.c',
  'rewrite.c',
  'tokens.c',
  'translate.c',
  'unit.c',
  'variables.c',
)
translator_needs = [layer['formats'], glslang, glslang_limits, spirv_cross]

translator = executable(
  'diorama-translator',
  'main.c',
  translator_sources,
  dependencies: translator_needs,
  c_args: '-DDIO_SANITIZED=@0@'.format(get_option('b_sanitize') == 'none' ? 0 : 1),
  link_language: 'cpp',
  implicit_include_directories: false,
  install: true,
  install_dir: get_option('libexecdir') / 'diorama',
)
