sources += files('keying.c')
