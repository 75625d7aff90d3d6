sources += files('box.c', 'census.c', 'planes.c', 'stage.c', 'walk.c')
