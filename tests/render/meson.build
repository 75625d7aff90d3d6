support += files('stage.c')
unit_tests += ['attributes', 'caches', 'frames', 'lighting', 'nodes', 'overlays', 'text', 'textures', 'viewing']

test('tool-pictures', find_program('tool-pictures'), args: tool, suite: 'render', env: test_environment, timeout: 300)
