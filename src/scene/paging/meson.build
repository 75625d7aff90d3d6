sources += files(
  'page.c',
  'pager.c',
  'tally.c',
  'tiles.c',
  'wants.c',
)
