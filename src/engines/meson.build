sources += files('blend.c', 'clip.c', 'engines.c', 'formula.c', 'keyframes.c')
