sources += files(
  'arrange.c',
  'gizmo-drag.c',
  'gizmo.c',
  'motion.c',
  'navigator.c',
  'poser.c',
  'viewpoint.c',
  'visibility.c',
)
