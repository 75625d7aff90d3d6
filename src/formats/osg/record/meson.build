record_sources += files('ids.c', 'indices.c', 'record.c', 'syntax.c', 'value.c')
