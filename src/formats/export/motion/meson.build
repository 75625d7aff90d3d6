sources += files(
  'copy-keys.c',
  'motion.c',
  'repeats.c',
  'sampler.c',
  'track.c',
)
