sources += files('field-animation.c', 'timeline-panel.c', 'transport.c')
