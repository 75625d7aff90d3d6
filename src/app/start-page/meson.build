sources += files('card.c', 'previews.c', 'recent.c', 'start-page.c')
