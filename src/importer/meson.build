# The helper process that runs assimp and Draco; formats/foreign/helper.h starts it.
# Draco has no C interface.
add_languages('cpp', native: false)

importer = executable(
  'diorama-importer',
  'animations.c',
  'collada.c',
  'draco.cpp',
  'files.c',
  'main.c',
  'materials.c',
  'meshes.c',
  'model.c',
  'precision.c',
  'properties.c',
  dependencies: [layer['formats'], assimp, dependency('draco', include_type: 'system')],
  c_args: '-DDIO_SANITIZED=@0@'.format(get_option('b_sanitize') == 'none' ? 0 : 1),
  override_options: ['cpp_std=c++17'],
  implicit_include_directories: false,
  install: true,
  install_dir: get_option('libexecdir') / 'diorama',
)
