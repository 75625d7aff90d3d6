sources += files(
  'blocks.c',
  'deformer.c',
  'camera-targets.c',
  'easel.c',
  'eye-planes.c',
  'gl-state.c',
  'gpu-mesh.c',
  'grid.c',
  'hull.c',
  'mipmaps.c',
  'painter.c',
  'panorama.c',
  'programs.c',
  'shader.c',
  'shadow-maps.c',
  'silhouette.c',
  'surroundings.c',
  'target.c',
  'texture-cache.c',
)

sources += gnome.compile_resources(
  'shader-resources',
  'shaders/shaders.gresource.xml',
  source_dir: 'shaders',
  c_name: 'dio_shaders',
)
