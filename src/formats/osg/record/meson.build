record_sources += files('record.c', 'syntax.c', 'value.c')
