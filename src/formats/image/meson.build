sources += files('blocks.c', 'dds.c', 'hdr.c', 'image-file.c', 'ktx.c', 'pixel-decode.c',
                 'pixel-formats.c', 'pixels.c', 'sgi.c', )
