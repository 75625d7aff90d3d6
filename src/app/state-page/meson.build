sources += files('state-page.c')
