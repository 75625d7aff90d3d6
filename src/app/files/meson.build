sources += files('add-dialog.c', 'compose-commands.c', 'file-row.c', 'files-page.c', 'report.c')
