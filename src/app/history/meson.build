sources += files('history-page.c')
