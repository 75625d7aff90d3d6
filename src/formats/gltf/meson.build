sources += files('conventions.c')
