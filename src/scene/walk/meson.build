sources += files('box.c', 'census.c', 'copies.c', 'cuts.c', 'offscreen.c', 'planes.c', 'stage.c', 'walk.c')
