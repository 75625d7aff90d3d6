sources += files(
  'arrange.c',
  'displays.c',
  'gizmo-drag.c',
  'gizmo.c',
  'motion.c',
  'navigator.c',
  'poser.c',
  'section.c',
  'viewpoint.c',
  'visibility.c',
)
