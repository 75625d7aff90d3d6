record_sources += files('lists.c', 'printer.c', 'scanner.c', 'unknown.c')
