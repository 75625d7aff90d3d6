sources += files('rigged-mesh.c', 'rigged-shape.c', 'skeleton.c', 'skin.c')
