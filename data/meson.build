datadir = get_option('datadir')

mime_types = [
  'application/x-diorama+json',
  'model/x-openscenegraph',
  'model/x-openflight',
  'model/gltf+json',
  'model/gltf-binary',
  'model/obj',
  'model/stl',
  'model/vnd.collada+xml',
  'model/x-fbx',
  'model/x-ply',
  'model/x-ac3d',
  'image/x-3ds',
  'model/x-3d-tiles',
  'application/vnd.las',
]

names = {
  'application_id': application_id,
  'application_path': '/@0@/'.format(application_id.replace('.', '/')),
  'version': meson.project_version(),
  'bindir': get_option('prefix') / get_option('bindir'),
  'mime_types': ';'.join(mime_types),
  'media_types': '<mediatype>@0@</mediatype>'.format('</mediatype><mediatype>'.join(mime_types)),
}

configure_file(
  input: 'uninstalled.ini.in',
  output: 'uninstalled.ini',
  configuration: {'build': meson.project_build_root(), 'source': meson.project_source_root()},
)

# The desktop's tools read the first of these, and the program reads the second.
schema = configure_file(
  input: 'diorama.gschema.xml.in',
  output: application_id + '.gschema.xml',
  configuration: names,
  install_dir: datadir / 'glib-2.0' / 'schemas',
)
configure_file(
  input: schema,
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', meson.current_build_dir()],
  install_dir: datadir / 'diorama',
)

# From each template: the end of its name, its kind, and where it goes. The names of the templates
# are those by which gettext knows their rules.
translated = {
  'diorama.desktop.in': ['.desktop', 'desktop', 'applications'],
  'diorama.metainfo.xml.in': ['.metainfo.xml', 'xml', 'metainfo'],
  'diorama.mime.xml.in': ['.xml', 'xml', 'mime/packages'],
}
desktop_files = []
foreach template, result : translated
  desktop_files += i18n.merge_file(
    input: configure_file(input: template, output: template, configuration: names),
    output: application_id + result[0],
    type: result[1],
    po_dir: '../po',
    install: true,
    install_dir: datadir / result[2],
  )
endforeach

configure_file(
  input: 'thumbnailer.in',
  output: application_id + '.thumbnailer',
  configuration: names,
  install_dir: datadir / 'thumbnailers',
)

icons = datadir / 'icons' / 'hicolor'
install_data('icons/diorama.svg', rename: application_id + '.svg', install_dir: icons / 'scalable' / 'apps')
install_data(
  'icons/diorama-symbolic.svg',
  rename: application_id + '-symbolic.svg',
  install_dir: icons / 'symbolic' / 'apps',
)
install_subdir('examples', install_dir: datadir / 'diorama')
install_data('project.schema.json', install_dir: datadir / 'diorama')
install_subdir('../docs', install_dir: datadir / 'doc' / 'diorama', strip_directory: true)
install_man('man/diorama.1', 'man/diorama-tool.1')
foreach program : ['diorama', 'diorama-tool']
  install_data('completion.bash', rename: program, install_dir: datadir / 'bash-completion' / 'completions')
endforeach

meson.add_install_script('refresh-databases.sh', datadir)
