sources += files('box.c', 'census.c', 'cuts.c', 'offscreen.c', 'planes.c', 'stage.c', 'walk.c')
