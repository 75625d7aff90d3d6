sources += files('place-at.c', 'placed.c')
