sources += files(
  'course.c',
  'spline.c',
)
