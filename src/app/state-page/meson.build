sources += files(
  'claim-row.c',
  'entry-row.c',
  'presence.c',
  'scope.c',
  'state-page.c',
)
