sources += files('crs.c', 'earth.c', 'place.c', 'proj-library.c')
