sources += files('cloud.c', 'curve.c', 'search.c')
