# These need nothing of scenes, so they link with the syntaxes alone.
foreach name : ['schema', 'osgb', 'osgt', 'dotosg', 'ive']
  program = executable('test-osg-syntax-' + name, 'test-@0@.c'.format(name), 'generate.c', 'support.c', dependencies: osg_records)
  test(name, program, suite: ['formats-osg-syntax', 'unit'], protocol: 'tap', env: test_environment, timeout: 300)
endforeach
