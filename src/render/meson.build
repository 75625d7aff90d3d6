sources += files(
  'frames.c',
  'offscreen.c',
  'policy.c',
  'renderer.c',
)
subdir('state')
subdir('cache')
subdir('cull')
subdir('paint')
