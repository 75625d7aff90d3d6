sources += files('text.c')
