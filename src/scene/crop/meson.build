sources += files('crop.c', 'cropping.c', 'cut.c', 'region.c', 'splitter.c')
