sources += files('keys.c', 'migrate.c')
