sources += files('lighting.c', 'look.c', 'program.c', 'units.c')
