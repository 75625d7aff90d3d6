support += files('stage.c')
unit_tests += ['attributes', 'caches', 'frames', 'lighting', 'nodes', 'overlays', 'text', 'textures', 'viewing']
