sources += files(
  'arrange.c',
  'gizmo-drag.c',
  'gizmo.c',
  'motion.c',
  'mover.c',
  'navigator.c',
  'viewpoint.c',
  'visibility.c',
)
