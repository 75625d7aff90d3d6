record_sources += files('input.c', 'output.c')
