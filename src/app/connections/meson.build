sources += files('connections-panel.c')
