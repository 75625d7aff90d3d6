sources += files('sound-file.c')
