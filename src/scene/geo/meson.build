sources += files('coordinates.c', 'crs.c', 'earth.c', 'place.c', 'proj-library.c')
