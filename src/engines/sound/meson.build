sources += files('sound.c')
