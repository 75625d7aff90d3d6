sources += files('bench.c', 'render.c')
