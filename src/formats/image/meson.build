sources += files('dds.c', 'hdr.c', 'image-file.c', 'sgi.c')
