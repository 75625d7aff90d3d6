datadir = get_option('datadir')
names = {'application_id': application_id, 'bindir': get_option('prefix') / get_option('bindir')}

desktop_file = i18n.merge_file(
  input: configure_file(input: 'diorama.desktop.in', output: 'diorama.desktop.in', configuration: names),
  output: application_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)

configure_file(
  input: 'mime.xml.in',
  output: application_id + '.xml',
  configuration: names,
  install_dir: datadir / 'mime' / 'packages',
)

icons = datadir / 'icons' / 'hicolor'
install_data('icons/diorama.svg', rename: application_id + '.svg', install_dir: icons / 'scalable' / 'apps')
install_data(
  'icons/diorama-symbolic.svg',
  rename: application_id + '-symbolic.svg',
  install_dir: icons / 'symbolic' / 'apps',
)
install_subdir('examples', install_dir: datadir / 'diorama')

meson.add_install_script('refresh-databases.sh', datadir)

validate = find_program('desktop-file-validate', required: false)
if validate.found()
  test('desktop-file', validate, args: desktop_file, suite: 'data')
endif
