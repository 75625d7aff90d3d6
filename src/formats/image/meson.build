sources += files('dds.c', 'image-file.c', 'sgi.c')
