support += files('stage.c')
unit_tests += ['attributes', 'caches', 'culling', 'deformation', 'frames', 'lighting', 'nodes', 'overlays', 'passes', 'physical', 'shadows', 'text', 'textures', 'viewing']

test('tool-pictures', find_program('tool-pictures'), args: tool, suite: 'render', env: test_environment, timeout: 300)
