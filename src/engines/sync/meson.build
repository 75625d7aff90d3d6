sources += files('link.c', 'osc.c', 'sync.c')
