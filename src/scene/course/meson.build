sources += files(
  'course.c',
  'shaping.c',
  'spline.c',
)
