sources += files(
  'arrange.c',
  'clip-frame.c',
  'displays.c',
  'gizmo-drag.c',
  'gizmo.c',
  'joint.c',
  'motion.c',
  'navigator.c',
  'poser.c',
  'section.c',
  'viewpoint.c',
  'visibility.c',
)
