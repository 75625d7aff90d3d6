sources += files('glyphs.c', 'layout.c', 'text.c')
