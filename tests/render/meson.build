support += files('stage.c')
unit_tests += ['attributes', 'caches', 'clipping', 'clouds', 'crop', 'culling', 'deformation', 'effects', 'frames', 'lighting', 'monitors', 'nodes', 'overlays', 'passes', 'physical', 'scatter', 'shadows', 'text', 'texture-sizes', 'textures', 'viewing']

test('tool-pictures', find_program('tool-pictures'), args: tool, suite: 'render', env: test_environment, timeout: 300)
