sources += files('viewport.c')
