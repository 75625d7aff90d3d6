sources += files('metadata.c', 'orthophoto.c', 'picture-rows.c', 'survey.c')
