sources += files(
  'edit-commands.c',
  'file-commands.c',
  'gestures.c',
  'menus.c',
  'palette.c',
  'shortcuts-window.c',
  'structure-commands.c',
  'window-commands.c',
)
