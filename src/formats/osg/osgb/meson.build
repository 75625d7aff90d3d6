record_sources += files('notations.c', 'objects.c', 'osgb.c', 'plan.c', 'third-party.c', 'values.c', 'writer.c')
