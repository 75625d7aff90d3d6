sources += files('problem-list.c', 'problems-panel.c')
