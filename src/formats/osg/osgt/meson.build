record_sources += files('notations.c', 'objects.c', 'values.c', 'writer.c')
