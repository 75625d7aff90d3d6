sources += files(
  'billboard.c',
  'camera.c',
  'environment.c',
  'group.c',
  'light-source.c',
  'light.c',
  'lod.c',
  'proxy.c',
  'sequence.c',
  'shape.c',
  'switch.c',
  'transform.c',
)
