sources += files(
  'absence.c',
  'describe.c',
  'explanation.c',
  'fragments.c',
  'leaf.c',
  'lod-gaps.c',
  'physical-notes.c',
)
