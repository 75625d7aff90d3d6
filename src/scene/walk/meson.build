sources += files('box.c', 'census.c', 'stage.c', 'walk.c')
