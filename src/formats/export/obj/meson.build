sources += files('library.c', 'words.c')
