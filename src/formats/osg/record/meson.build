record_sources += files('indices.c', 'record.c', 'syntax.c', 'value.c')
