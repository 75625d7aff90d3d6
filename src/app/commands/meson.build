sources += files(
  'edit-commands.c',
  'file-commands.c',
  'gestures.c',
  'menus.c',
  'operation-dialog.c',
  'operations.c',
  'palette.c',
  'shortcuts-window.c',
  'side-sheet.c',
  'window-commands.c',
)
