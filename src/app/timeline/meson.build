sources += files(
  'clip-button.c',
  'field-animation.c',
  'pen.c',
  'playback-commands.c',
  'sheet-actions.c',
  'sheet-draw.c',
  'sheet-input.c',
  'sheet-keys.c',
  'sheet.c',
  'timeline-panel.c',
  'tool-bar.c',
  'transport.c',
)
