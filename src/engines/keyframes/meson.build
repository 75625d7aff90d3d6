sources += files('../keyframes.c')
