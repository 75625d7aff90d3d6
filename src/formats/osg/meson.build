sources += files(
  'animation-read.c',
  'animation-write.c',
  'array.c',
  'attributes.c',
  'cameras.c',
  'capture.c',
  'classes.c',
  'geometry-read.c',
  'geometry-write.c',
  'groups.c',
  'kept.c',
  'lexer.c',
  'lights.c',
  'lod.c',
  'look.c',
  'members.c',
  'nodes.c',
  'objects.c',
  'opaque.c',
  'osg.c',
  'osgconv.c',
  'output.c',
  'physical.c',
  'picture.c',
  'primitives.c',
  'reader.c',
  'replay.c',
  'search.c',
  'solids.c',
  'stand-ins.c',
  'state-set.c',
  'text.c',
  'textures.c',
  'transforms.c',
  'user-data.c',
  'values.c',
  'writer.c',
)
subdir('rig')

# The syntaxes need nothing of scenes.
record_sources = files('lexer.c')
foreach folder : ['record', 'schema', 'binary', 'text', 'osgb', 'osgt', 'dotosg', 'ive']
  subdir(folder)
endforeach
osg_records = declare_dependency(
  link_with: static_library('osg-records', record_sources, dependencies: [layer['core'], gio, dependency('zlib')], implicit_include_directories: false),
  dependencies: [layer['core'], gio],
)
