sources += files('keys.c', 'migrate.c', 'revive.c')
