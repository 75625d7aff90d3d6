# The syntaxes need nothing of scenes.
record_sources = []
foreach folder : ['record', 'schema', 'binary', 'text', 'osgb', 'osgt', 'dotosg', 'ive']
  subdir(folder)
endforeach
osg_records = declare_dependency(
  link_with: static_library('osg-records', record_sources, dependencies: [layer['core'], gio, dependency('zlib')], implicit_include_directories: false),
  dependencies: [layer['core'], gio],
)
below += osg_records

sources += files('copies.c', 'osg.c')
foreach folder : ['map', 'classes', 'motion', 'particles', 'sim', 'migrate']
  subdir(folder)
endforeach
