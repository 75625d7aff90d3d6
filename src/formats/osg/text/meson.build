record_sources += files('lexer.c', 'lists.c', 'printer.c', 'scanner.c', 'unknown.c')
