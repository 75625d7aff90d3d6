sources += files(
  'canvas-actions.c',
  'canvas-draw.c',
  'canvas-input.c',
  'canvas-keys.c',
  'canvas.c',
  'choosers.c',
  'connections-panel.c',
  'wire-list.c',
)
