sources += files('block-levels.c', 'blocks.c', 'dds.c', 'etc.c', 'hdr.c', 'image-file.c', 'jpeg.c',
                 'ktx.c', 'pixel-decode.c', 'pixel-formats.c', 'pixels.c', 'png.c',
                 'png-writer.c', 'sgi.c', 'stored.c')
