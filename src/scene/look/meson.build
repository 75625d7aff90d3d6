sources += files('lighting.c', 'look.c', 'units.c')
