i18n.gettext(
  meson.project_name(),
  preset: 'glib',
  args: ['--add-comments=Translators', '--add-location=file'],
)

test(
  'catalogues',
  find_program('python3'),
  args: ['-B', files('../tests/po/test_catalogues.py')],
  suite: 'data',
  timeout: 120,
)
