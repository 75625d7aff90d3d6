sources += files('files-page.c')
