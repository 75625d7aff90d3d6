sources += files('engines.c')
