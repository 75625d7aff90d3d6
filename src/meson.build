# Each layer is a static library over the layers before it. A layer's folder adds to `sources`.
layers = {
  'core': [[], [glib, cglm, maths, dependency('threads')]],
  'scene': [['core'], [gio, pango, proj]],
  'engines': [['scene'], [liblo]],
  'formats': [['engines'], [json, stb, jpeg, zlib, meshoptimizer, sndfile]],
  'render': [['formats'], [epoxy]],
  'audio': [['formats'], [openal]],
  'edit': [['formats'], []],
}

layer = {}
foreach name, needs : layers
  below = needs[1]
  foreach lower : needs[0]
    below += layer[lower]
  endforeach

  sources = []
  subdir(name)
  archive = static_library(
    name,
    sources,
    dependencies: below,
    include_directories: includes,
    implicit_include_directories: false,
  )
  layer += {name: declare_dependency(link_with: archive, dependencies: below, include_directories: includes)}
endforeach

subdir('importer')
subdir('translator')
subdir('tool')
subdir('app')
