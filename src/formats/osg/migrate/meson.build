sources += files('keys.c', 'leftovers.c', 'migrate.c', 'revive.c')
