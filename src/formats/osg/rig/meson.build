sources += files(
  'callbacks.c',
  'channels.c',
  'clips.c',
  'deformed-read.c',
  'deformed-write.c',
  'plan.c',
  'skins.c',
  'stack.c',
  'stacked-write.c',
)
