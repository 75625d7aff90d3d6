# Bases come before their subclasses.
fs = import('fs')
schema_text = ''
foreach part : [
  'words', 'osg', 'osgAnimation', 'osgFX', 'osgGA', 'osgManipulator', 'osgParticle', 'osgShadow',
  'osgSim', 'osgTerrain', 'osgText', 'osgUI', 'osgUtil', 'osgViewer', 'osgVolume',
]
  schema_text += fs.read(part + '.schema')
endforeach

record_sources += configure_file(
  input: 'source.c.in',
  output: 'source.c',
  configuration: {'text': '\\n"\n    "'.join(schema_text.split('\n'))},
)
record_sources += files('classes.c', 'effects.c', 'encoder.c', 'decoder.c', 'schema.c', 'tokens.c', 'types.c', 'upgrade.c', 'wire.c')
