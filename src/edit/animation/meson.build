sources += files(
  'clips.c',
  'diagram.c',
  'key-set.c',
  'keying.c',
  'keys.c',
  'motion-path.c',
  'playback.c',
  'scope.c',
  'wiring.c',
)
