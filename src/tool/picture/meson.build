sources += files('bench.c', 'render.c', 'shot.c')
