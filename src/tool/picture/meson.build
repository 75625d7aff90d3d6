sources += files('bench.c', 'orthophoto.c', 'render.c', 'shot.c')
