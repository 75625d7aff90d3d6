sources += files(
  'error-list.c',
  'file-bar.c',
  'programs-notice.c',
  'scroller.c',
  'shader-commands.c',
  'shader-panel.c',
  'shader-tabs.c',
  'source-view.c',
  'uniform-list.c',
)
